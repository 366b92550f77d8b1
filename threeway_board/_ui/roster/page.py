"""The roster as it fills the window, with the card as a bar above it."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame, QWidget

from threeway_board._rules.card import Choice
from threeway_board._rules.roster import Row
from threeway_board._ui.dialogs.choosing import choose, pop_up
from threeway_board._ui.panels.turn_card import CardBar
from threeway_board._ui.roster.column import Presses
from threeway_board._ui.roster.columns import Columns
from threeway_board._ui.session import Session
from threeway_board._ui.widgets import column


class RosterPage(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.columns = Columns(Presses(lambda choice, spot: choose(spot, session, choice), self._offer_more))
        self.setLayout(column(CardBar(session), self.columns, spacing=6, margin=(6, 4)))
        self.setFocusProxy(self.columns)
        session.changed.connect(self.refresh)

    def hint(self, die_wanted: bool) -> str:
        digits = (
            "1 to 6 are the die that the card asks for" if die_wanted else "Type a number, then click what it counts"
        )
        return f"{digits} · Click a name for more · Arrows and Enter press, Esc leaves"

    def refresh(self) -> None:
        if self._session.on_roster:
            self.columns.display(self._session.game)

    def _offer_more(self, row: Row, spot: QWidget) -> None:
        def for_the_row(choice: Choice) -> None:
            self._session.select(row.models)
            choose(self, self._session, choice)
            self._session.select([])

        pop_up(spot, row.title, row.more, for_the_row)

    def event(self, event: QEvent) -> bool:
        is_key = event.type() in (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride)
        return (is_key and self.columns.take_key(event)) or super().event(event)
