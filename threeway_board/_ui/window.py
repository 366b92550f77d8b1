"""The main window: it owns the parts and shows one of two screens.

It opens with only the start screen. `furnish` loads and builds the rest, which is why so much is imported there.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QStackedWidget

from threeway_board._model.errors import BadInput
from threeway_board._storage.preferences import load_preferences, prefer
from threeway_board._ui.host import Host
from threeway_board._ui.menus import Item, Menus
from threeway_board._ui.start_screen import StartScreen
from threeway_board._ui.widgets import UNITS, label

if TYPE_CHECKING:
    from threeway_board._document.document import Document
    from threeway_board._model.scenario import Scenario
    from threeway_board._ui.phones.hosting import Hosting
    from threeway_board._ui.table_display import TableDisplay

_TITLE_BAR, _UNDER_THE_BUTTONS = 30, 42


class Window(Host):
    appeared = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Threeway Board")
        self.table_display: TableDisplay | None = None
        self._hosting: Hosting | None = None
        self.menus = Menus(self.menuBar())
        self._screens = QStackedWidget()
        self.setCentralWidget(self._screens)
        self._painted = self._may_close = self._furnished = False
        self._warned_of: str | None = None
        self._announced: tuple[Document | None, Sequence[str]] = None, ()

    def furnish(self, scenario: "Scenario") -> None:
        """Model sheets open in `scenario` until another is played."""
        from threeway_board._ui.filing import Filing, blank
        from threeway_board._ui.game_screen import GameScreen
        from threeway_board._ui.menu_table import window_items
        from threeway_board._ui.panels.banner import Banner
        from threeway_board._ui.panels.status_line import StatusLine
        from threeway_board._ui.recovery import Recovery
        from threeway_board._ui.session import Session

        self.session = Session(blank(scenario), load_preferences().units)
        self.filing = Filing(self, self.session)
        self.recovery = Recovery(self, self.session, self.filing)
        self.screen_of_game = GameScreen(self.session, self.menus, self._screens)
        self._screens.addWidget(self.screen_of_game)
        self.banner = Banner(self._screens)
        self.open_photo = self.screen_of_game.open_photo
        self.menus.add([*window_items(self), *self._items()])
        self.screen_of_game.equip()
        self._scenario_name = label(style="strong")
        self._scenario_name.setFixedWidth(420)
        self._scenario_name.setIndent(12)
        self._scenario_name.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.menuBar().setCornerWidget(self._scenario_name)
        self._scenario_name.show()
        self._status = StatusLine(self.session, self.show_phones)
        self.setStatusBar(self._status)

        self.setAcceptDrops(True)
        self.session.opened.connect(lambda: self._screens.setCurrentWidget(self.screen_of_game))
        self.session.opened.connect(self.screen_of_game.take_the_keyboard)
        self.recovery.had_phones.connect(self._resume_phones)
        self.session.notice.connect(
            lambda words, answers: self.banner.announce(self.session.units.retold(words), answers)
        )
        self.session.edited.connect(self._after_edit)
        self.session.changed.connect(self._refresh)
        self.screen_of_game.board.pointed.connect(self._status.point_at)
        self._furnished = True
        if not self.in_game:
            self._refresh()

    @cached_property
    def _start(self) -> StartScreen:
        start = StartScreen()
        start.new_game.connect(lambda rules: self.filing.new_game_of(rules))
        start.example.connect(lambda rules: self.filing.open_example(rules))
        start.recent_game.connect(lambda path: self.filing.open(path))
        start.any_file.connect(lambda: self.menus.actions["Open…"].trigger())
        self._screens.addWidget(start)
        return start

    def show_start(self) -> None:
        self._screens.setCurrentWidget(self._start)

    def present(self) -> None:
        """At the size that it last had."""
        size, room = QSize(*load_preferences().window), self.screen().availableSize()
        self.resize(size.boundedTo(room))
        if size.width() < room.width() and size.height() + _TITLE_BAR < room.height():
            self.show()
        else:  # or the title bar would push the bottom of the window out of sight
            self.showMaximized()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.appeared.emit)

    @property
    def in_game(self) -> bool:
        return self._screens.currentWidget() is self.screen_of_game

    @property
    def hosting(self) -> "Hosting":
        """Nothing about phones is loaded until it is asked for."""
        if self._hosting is None:
            from threeway_board._ui.phones.hosting import Hosting

            self._hosting = Hosting(self, self.session)
            self._hosting.changed.connect(self._refresh)
        return self._hosting

    def show_phones(self) -> None:
        from threeway_board._ui.phones.codes import Codes

        try:
            if not self.hosting.on:
                self.hosting.start()
            Codes(self, self.session, self.hosting)
        except BadInput as error:
            self.session.say(str(error))

    def _resume_phones(self) -> None:
        """They were on when the program stopped."""
        try:
            self.hosting.start()
        except BadInput as error:
            self.session.say(str(error))

    def _items(self) -> Iterator[Item]:
        yield Item("File", "Close the game", "Ctrl+W", self.close_game)
        yield Item("File", "Quit", "Ctrl+Q", self.close, anywhere=True)
        yield Item("Edit", "Cancel", "Esc", self.escape, anywhere=True)
        yield Item("Edit", "Accept the message’s offer", "Ctrl+Return", self.accept_offer, anywhere=True)
        yield Item("Game", "Phones…", "F9", self.show_phones)
        yield Item("View", "Table display", "F11", self.toggle_table_display, checked=lambda: self.table_display_on)
        yield Item(
            "View",
            "Table display: board or roster",
            "Shift+F11",
            lambda: self.table_display.switch() if self.table_display else None,
            lambda: self.table_display_on,
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        from threeway_board._ui.intake import take_mime

        take_mime(self, event.mimeData())

    def close_game(self) -> None:
        def go_to_start() -> None:
            self.filing.put_away()
            self.show_start()
            self._refresh()

        self.filing.leave(go_to_start)

    def escape(self) -> None:
        if self.banner.isVisible():
            self.banner.dismiss()
        elif self.in_game:
            self.screen_of_game.escape()

    def accept_offer(self) -> None:
        if self.banner.answers:
            self.banner.answer(next(iter(self.banner.answers)))

    @property
    def table_display_on(self) -> bool:
        return self.table_display is not None and self.table_display.isVisible()

    def toggle_table_display(self) -> None:
        from threeway_board._ui.table_display import TableDisplay

        self.table_display = self.table_display or TableDisplay(self, self.session)
        if self.table_display_on:
            self.table_display.close()
        else:
            self.table_display.present()
        self._refresh()

    def _after_edit(self) -> None:
        # An offer to override holds a game that is now out of date.
        self.banner.dismiss()
        document, (heard_in, heard) = self.session.document, self._announced
        self._announced = document, self.session.ruleset.announcements(document.game)
        if heard_in is document and (news := [each for each in self._announced[1] if each not in heard]):
            self.banner.announce(" ".join(news), {})
        problem = document.autosave_problem
        if problem and not self._warned_of:
            self.banner.announce(f"Autosave is failing, so save the game yourself. {problem}", {})
        self._warned_of = problem

    def _refresh(self) -> None:
        document = self.session.document
        self.menus.refresh(document.game.scenario.rules if self.in_game else None)
        for verb, edit in (("Undo", document.to_undo), ("Redo", document.to_redo)):
            self.menus.actions[verb].setText(f"{verb} {(edit or '').lower()}".strip().replace("&", "&&"))
            self.menus.actions[verb].setIconText(verb)
        name = document.path.name if document.path else "Unsaved game"
        self.setWindowTitle(f"{name}[*] – Threeway Board" if self.in_game else "Threeway Board[*]")
        self.setProperty(UNITS, self.session.units.value)
        self.setWindowModified(document.unsaved)
        self._scenario_name.setText(document.game.scenario.name if self.in_game else "")
        # Clear of the roster's card, and of the board's buttons.
        self.banner.sit_at(4 if not self.in_game else None if self.session.on_roster else _UNDER_THE_BUTTONS)
        self._status.setVisible(self.in_game)
        if self.in_game:
            self._status.display(
                self.screen_of_game.hint(), sum(self._hosting.connected) if self._hosting and self._hosting.on else None
            )

    def closeEvent(self, event: QCloseEvent) -> None:
        prefer(window=(self.width(), self.height()))
        if not self._furnished:
            return
        if self.session.document.unsaved and not self._may_close:
            event.ignore()
            self.filing.leave(self._close_anyway)
        else:
            self.session.document.close()
            self.recovery.release()
            if self._hosting:
                self._hosting.stop()
            if self.table_display:
                self.table_display.close()

    def _close_anyway(self) -> None:
        self._may_close = True
        self.close()
