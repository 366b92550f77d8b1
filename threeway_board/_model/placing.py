"""Edits that change where models stand."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence

from attrs import evolve

from threeway_board._geometry.base import Footprint, Point
from threeway_board._geometry.table import box_around
from threeway_board._model.army import Model, Place, Status
from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.limits import FARTHEST

_LOOSE_GAP = 0.25


def put(game: Game, footprints: Mapping[int, Footprint]) -> Game:
    """Stand models, by id, on the board. Their units are then in play."""
    if any(max(abs(f.x), abs(f.y)) > FARTHEST for f in footprints.values()):
        raise BadInput(f"that is past the limit of {FARTHEST:g} inches from the table’s corner")
    models = [
        evolve(game.model(model_id), place=Place(f.x, f.y, f.facing % 360, turn=game.turn))
        for model_id, f in footprints.items()
    ]
    for unit in map(game.unit, {model.unit for model in models}):
        if unit.status is not Status.IN_PLAY:
            game = game.with_unit(evolve(unit, status=Status.IN_PLAY))
    return game.with_models(models)


def standing(game: Game, ids: Iterable[int]) -> list[Model]:
    """Those of the models that are on the board."""
    return [model for model in map(game.model, sorted(ids)) if model.on_board]


def middle(models: Sequence[Model]) -> Point:
    return box_around(model.at.point for model in models).centre


def move(game: Game, ids: Collection[int], dx: float, dy: float) -> Game:
    models = standing(game, ids)
    return put(game, {m.id: Footprint(m.base, m.at.x + dx, m.at.y + dy, m.at.facing) for m in models})


def turn(game: Game, ids: Collection[int], degrees: float, pivot: Point | None = None) -> Game:
    """Turn models clockwise as one body, by default about their mean position."""
    models = standing(game, ids)
    if not models:
        return game
    # Unlike the middle of their box, the mean stays put, so turning back undoes a turn.
    pivot = pivot or Point(*(sum(m.at.point[axis] for m in models) / len(models) for axis in (0, 1)))
    return put(
        game,
        {m.id: Footprint(m.base, *m.at.point.turned(pivot, degrees), m.at.facing + degrees) for m in models},
    )


def lift(game: Game, ids: Collection[int]) -> Game:
    """Forget where models are. They stay in the game."""
    return game.with_models(evolve(game.model(model_id), place=None) for model_id in ids)


def in_ranks(
    models: Sequence[Model], files: int, front: Point, facing: float, gap: float = 0.0
) -> dict[int, Footprint]:
    """Lay models out rank by rank behind `front`, the middle of the front edge."""
    footprints, behind, left = {}, 0.0, 0.0
    for start in range(0, len(models), files):
        rank = models[start : start + files]
        if start == 0:
            left = -(sum(model.base.width + gap for model in rank) - gap) / 2
        right = left
        for model in rank:
            centre = front.stepped(facing, right + model.base.width / 2, -behind - model.base.depth / 2)
            footprints[model.id] = Footprint(model.base, *centre, facing)
            right += model.base.width + gap
        behind += max(model.base.depth for model in rank) + gap
    return footprints


def formation(game: Game, unit_id: int, centre: Point, facing: float) -> dict[int, Footprint]:
    """The unit's survivors drawn up around a point: in ranks, or a loose square for a warband."""
    unit, models = game.unit(unit_id), game.survivors(unit_id)
    if unit.files:
        drawn_up = in_ranks(models, unit.files, centre, facing)
    else:
        drawn_up = in_ranks(models, math.ceil(math.sqrt(len(models))), centre, facing, _LOOSE_GAP)
    actual = box_around(footprint.centre for footprint in drawn_up.values()).centre
    dx, dy = centre.x - actual.x, centre.y - actual.y
    return {model_id: f._replace(x=f.x + dx, y=f.y + dy) for model_id, f in drawn_up.items()}
