"""The tally of kills."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from threeway_board._model.words import shortened
from threeway_board._pictures import theme
from threeway_board._rules.action import Action
from threeway_board._rules.actions.losses import Kill
from threeway_board._scenarios.three_armies.actions import Lose
from threeway_board._scenarios.three_armies.tally import tallied
from threeway_board._ui.dialogs.form import Form, note
from threeway_board._ui.session import Session
from threeway_board._ui.widgets import button, label, row


class Tally(Form):
    """Each press is its own entry, made at once."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Casualties")
        self._session, game, grid = session, session.game, QGridLayout()
        self._counts: dict[tuple[int, int | None], QLabel] = {}
        killers: list[int | None] = [*game.seats, None]
        names = {killer: "nobody" if killer is None else shortened(game.players[killer], 14) for killer in killers}
        for place, words in enumerate(["LOSSES OF", *(f"TO {name.upper()}" for name in names.values())]):
            grid.addWidget(label(words, "heading"), 0, place)
        for victim in game.seats:
            grid.addWidget(label(f"{theme.GLYPHS[victim]} {names[victim]}", "strong"), victim + 1, 0)
            leaders = tuple(model.id for model in game.models_of(victim) if model.leader)
            for place, killer in enumerate(killers, 1):
                if killer != victim:
                    count = self._counts[victim, killer] = label(style="title")
                    more = button("+", partial(self._play, Lose(victim, 1, killer)), "die")
                    more.setAccessibleName(f"One more {names[victim]} lost to {names[killer]}")
                    leader = button("Leader", partial(self._play, Kill(leaders, killer)))
                    leader.setAccessibleName(f"{names[victim]}’s leader lost to {names[killer]}")
                    grid.addLayout(row(count, more, leader), victim + 1, place)
        self._refresh()
        self.present(
            [grid, note("K picks a model on the board. To take a loss back, strike it in the log (L).")], None, "Close"
        )

    def _play(self, action: Action) -> None:
        self.attempt(lambda: self._session.commit(action))
        self._refresh()

    def _refresh(self) -> None:
        for (victim, killer), count in self._counts.items():
            count.setText(str(len(tallied(self._session.game, victim, killer))))
