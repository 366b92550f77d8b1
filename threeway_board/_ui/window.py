"""The main window: it owns the parts and shows one of two screens."""

from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from threeway_board._document.document import Document
from threeway_board._model.details import add_usual_unit
from threeway_board._model.evidence import Precision
from threeway_board._model.game import Game
from threeway_board._model.scenario import Scenario
from threeway_board._model.words import Units
from threeway_board._rules.referee import is_race
from threeway_board._storage.preferences import load_preferences, store_preferences
from threeway_board._ui.actions import all_actions
from threeway_board._ui.dialogs.form import choose_file
from threeway_board._ui.filing import Filing
from threeway_board._ui.game_screen import GameScreen
from threeway_board._ui.intake import take_file, take_mime
from threeway_board._ui.menus import Menus
from threeway_board._ui.panels.banner import Banner
from threeway_board._ui.panels.status_line import StatusLine
from threeway_board._ui.recovery import Recovery
from threeway_board._ui.session import Session
from threeway_board._ui.start_screen import StartScreen
from threeway_board._ui.widgets import label

if TYPE_CHECKING:
    from threeway_board._ui.dialogs.set_up import SetUp
    from threeway_board._ui.table_display import TableDisplay

USUAL_SIZE = QSize(1440, 860)


class Window(QMainWindow):
    def __init__(self, scenario: Scenario) -> None:
        """Model sheets open in `scenario` until another is played."""
        super().__init__()
        self.session = Session(Document(Game(scenario)), load_preferences().units)
        self.table_display: TableDisplay | None = None
        self.filing = Filing(self, self.session)
        self.recovery = Recovery(self, self.session, self.filing)
        self.screen_of_game = GameScreen(self.session)
        self._start = StartScreen(self.filing, self.new_game, self.choose_file)
        self._screens = QStackedWidget()
        self._screens.addWidget(self._start)
        self._screens.addWidget(self.screen_of_game)
        self.setCentralWidget(self._screens)
        self.banner = Banner(self._screens)
        self.menus = Menus(self.menuBar(), self.screen_of_game.board, all_actions(self))
        self.screen_of_game.equip(self.menus.actions, self.menus.menus["View/Layers"], self.menus.menus["Models"])

        self._scenario_name = label(style="strong")
        self._scenario_name.setFixedWidth(420)
        self._scenario_name.setIndent(12)
        self._scenario_name.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.menuBar().setCornerWidget(self._scenario_name)
        self._status = StatusLine(self.session)
        self.setStatusBar(self._status)

        self.setAcceptDrops(True)
        self._may_close = False
        self._warned_of: str | None = None
        self.session.opened.connect(lambda: self._screens.setCurrentWidget(self.screen_of_game))
        self.session.opened.connect(self.screen_of_game.board.setFocus)
        self.session.notice.connect(self.banner.announce)
        self.session.edited.connect(self._after_edit)
        self.session.changed.connect(self._refresh)
        self.screen_of_game.board.pointed.connect(self._status.point_at)
        self.resize(self.screen().availableSize().boundedTo(USUAL_SIZE))
        self._refresh()

    @property
    def in_game(self) -> bool:
        return self._screens.currentWidget() is self.screen_of_game

    def new_game(self, scenario: Scenario) -> "SetUp":
        from threeway_board._ui.dialogs.set_up import SetUp

        game = Game(scenario, precision=Precision(real_table=True))
        for seat in game.seats:
            game = add_usual_unit(game, seat)
        # Waits for the form to close, so that any question about unsaved work comes up over the window.
        return SetUp(
            self, game, lambda ready: QTimer.singleShot(0, self, lambda: self.filing.begin(ready, unsaved=True))
        )

    def choose_file(self) -> None:
        choose_file(
            self, "Open a game, model sheet, army list or scenario", ["All files (*)"], partial(take_file, self)
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        take_mime(self, event.mimeData())

    def close_game(self) -> None:
        def go_to_start() -> None:
            self.session.open(Document(Game(self.session.game.scenario)))
            self._screens.setCurrentWidget(self._start)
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

    def toggle_units(self) -> None:
        units = Units.INCHES if self.session.units is Units.CENTIMETRES else Units.CENTIMETRES
        store_preferences(evolve(load_preferences(), units=units))
        self.session.show(units=units)

    def toggle_range_ring(self) -> None:
        usual = self.session.game.scenario.battle.objective_range
        self.session.show(range_ring=None if self.session.picture.range_ring else usual)

    def _after_edit(self) -> None:
        # An offer to override holds a game that is now out of date.
        self.banner.dismiss()
        problem = self.session.document.autosave_problem
        if problem and not self._warned_of:
            self.banner.announce(f"Autosave is failing, so save the game yourself. {problem}", {})
        self._warned_of = problem

    def _refresh(self) -> None:
        document = self.session.document
        self.menus.refresh(self.in_game)
        for verb, edit in (("Undo", document.to_undo), ("Redo", document.to_redo)):
            self.menus.actions[verb].setText(f"{verb} {(edit or '').lower()}".strip().replace("&", "&&"))
            self.menus.actions[verb].setIconText(verb)
        name = document.path.name if document.path else "Unsaved game"
        self.setWindowTitle(f"{name}[*] – Threeway Board" if self.in_game else "Threeway Board[*]")
        self.setWindowModified(document.unsaved)
        self._scenario_name.setText(document.game.scenario.name if self.in_game else "")
        self.menus.menus["Race"].menuAction().setVisible(self.in_game and is_race(document.game))
        self._status.setVisible(self.in_game)
        self._status.display(self.screen_of_game.hint())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.session.document.unsaved and not self._may_close:
            event.ignore()
            self.filing.leave(self._close_anyway)
        else:
            self.session.document.close()
            self.recovery.release()
            if self.table_display:
                self.table_display.close()

    def _close_anyway(self) -> None:
        self._may_close = True
        self.close()
