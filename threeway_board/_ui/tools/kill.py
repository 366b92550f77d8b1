"""Record a casualty from the board: the victim, then its killer."""

from functools import partial

from threeway_board._model.army import Model
from threeway_board._model.limits import MOST_PLAYERS
from threeway_board._model.words import counted, shortened
from threeway_board._pictures import theme
from threeway_board._rules.actions.losses import Kill
from threeway_board._ui.session import Session
from threeway_board._ui.tools.tool import Pointer, Tool
from threeway_board._ui.widgets import button, caption, label, yielding


class KillTool(Tool):
    title, key = "Kill", "K"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._status = yielding(label(style="strong"))
        self._killers = [button("Nobody", partial(self.number, seat + 1)) for seat in range(MOST_PLAYERS + 1)]
        for seat in range(MOST_PLAYERS):
            self._killers[seat].setIcon(theme.player_icon(seat))
        self.offer(self._status, *self._killers)

    def hint(self) -> str:
        return "Click the victim (Shift for more), then its killer · Or press 1 to 3 for the player, 4 for nobody"

    @property
    def _victims(self) -> list[Model]:
        return [model for model in self.session.selected if model.loss is None]

    def refresh(self) -> None:
        game, victims = self.session.game, self._victims
        who = game.label(victims[0]) if len(victims) == 1 else counted(len(victims), "model")
        self._status.setText(f"Who killed {who}?" if victims else "Click the victim")
        for seat, name in enumerate(game.players):
            caption(self._killers[seat], f"By {shortened(name, 12)}")
        for killer in self._killers:
            killer.setEnabled(bool(victims))

    def number(self, number: int) -> bool:
        ids = [model.id for model in self._victims]
        if ids and number <= MOST_PLAYERS + 1:
            self.session.select([])
            self.session.apply(Kill(tuple(ids), number - 1 if number <= MOST_PLAYERS else None))
        return bool(ids)

    def press(self, pointer: Pointer) -> None:
        game, victims = self.session.game, self._victims
        model = pointer.model_in(game)
        if model is None:
            self.session.select([])
        elif victims and not pointer.shift and all(victim.player != model.player for victim in victims):
            self.number(model.player + 1)
        else:
            self.session.select({model.id, *(self.session.selection if pointer.shift else ())})
