"""Casualties kept as numbers, for players who do not say which model fell."""

import math

from threeway_board._model.army import Model, Status
from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._rules.casualties import kill


def tallied(game: Game, victim: int, killer: int | None) -> list[Model]:
    """Leaders are kept apart."""
    return [m for m in game.casualties if m.player == victim and m.loss and m.loss.killer == killer and not m.leader]


def add_to_tally(game: Game, victim: int, killer: int | None) -> Game:
    """Takes the model that matters least to the board: no captain, no position, or far from the ring."""

    def expendable(model: Model) -> tuple[bool, bool, float, int]:
        distance = math.dist(model.at.point, game.table.centre) if model.place else math.inf
        follower = model is not game.members(model.unit)[0]
        return game.unit(model.unit).status is Status.IN_PLAY, follower, distance, model.id

    alive = [model for model in game.models_of(victim) if not model.loss and not model.leader]
    if not alive:
        raise BadInput(f"{game.players[victim]} has no models left but the leader.")
    return kill(game, [max(alive, key=expendable).id], killer)
