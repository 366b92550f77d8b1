"""Named casualties."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.limits import MOST_MODELS, Seat, Whole
from threeway_board._model.words import listed
from threeway_board._rules.action import Action
from threeway_board._rules.casualties import kill
from threeway_board._rules.form import Form
from threeway_board._rules.objection import unless
from threeway_board._rules.question import Option, Question, Takes, killer_options, one_of


class Kill(Action, frozen=True, tag="kill"):
    title = "Kill"
    moves_points = True

    models: Annotated[tuple[Whole, ...], Meta(max_length=MOST_MODELS)]
    by: Seat | None

    def apply(self, game: Game) -> Game:
        if not self.models:
            raise BadInput("Choose who died.")
        present = [game.model(model_id) for model_id in self.models if game.has_model(model_id)]
        faults = [f"{game.label(model)} is already a casualty" for model in present if model.loss][:3]
        faults += ["a model is not in the game"] * (len(present) < len(self.models))
        reason = f"{(words := listed(faults))[:1].upper()}{words[1:]}." if faults else None
        if all(model.loss for model in present):
            raise BadInput(reason)
        return unless(reason, kill(game, [model.id for model in present], self.by))

    def questions(self, game: Game) -> Sequence[Question]:
        alive = sorted((m for m in game.models if not m.loss), key=lambda m: (m.id not in self.models, m.player))
        options = tuple(Option(game.label(model), model.id, model.player) for model in alive)
        return one_of("by", "Killed by", killer_options(game)), Question("models", "Who died", Takes.SOME, options)


KILL_FORM = Form(Kill((), None), unanswered={"by"})
