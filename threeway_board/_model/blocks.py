"""Ranked units. A block's frame is read from its models, so there is no second copy to go stale."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from threeway_board._geometry.base import Footprint, Point
from threeway_board._geometry.table import box_around
from threeway_board._model.army import Model, Status
from threeway_board._model.game import Game
from threeway_board._model.placing import move, turn

_LOOSE_GAP = 0.25


class Frame(NamedTuple):
    front: Point  # the middle of the front edge
    facing: float
    width: float

    def corner(self, side: int) -> Point:
        """-1 is the left front corner and 1 the right."""
        return self.front.stepped(self.facing, side * self.width / 2, 0)


def frame_of(models: Sequence[Model]) -> Frame:
    origin, facing = models[0].at.point, models[0].at.facing
    steps = [(*model.at.point.seen_from(origin, facing), model.base) for model in models]
    left = min(right - base.width / 2 for right, _, base in steps)
    right = max(right + base.width / 2 for right, _, base in steps)
    ahead = max(forward + base.depth / 2 for _, forward, base in steps)
    return Frame(origin.stepped(facing, (left + right) / 2, ahead), facing, right - left)


def standing_block(game: Game, unit_id: int) -> list[Model]:
    return [model for model in game.block(unit_id) if model.place]


def ranks_and_flank(game: Game, unit_id: int) -> tuple[list[Model], list[Model]]:
    """Characters on the unit's own base take the front rank; any others stand beside it."""
    host = game.host(unit_id)
    troops = game.survivors(host.id)
    guests = [model for model in game.block(host.id) if model.unit != host.id]
    fitting = [guest for guest in guests if not troops or guest.base == troops[0].base]
    return [*fitting, *troops], [guest for guest in guests if guest not in fitting]


def drawn_up(game: Game, unit_id: int, front: Point, facing: float) -> dict[int, Footprint]:
    """The survivors in ranks behind `front`, or in a loose square for a warband."""
    models, flank = ranks_and_flank(game, unit_id)
    files = game.host(unit_id).files
    files, gap = (files, 0.0) if files else (math.ceil(math.sqrt(len(models))), _LOOSE_GAP)
    width = sum(model.base.width + gap for model in models[:files]) - gap
    footprints, behind = {}, 0.0
    for start in range(0, len(models), files):
        rank, right = models[start : start + files], -width / 2
        for model in [*rank, *(flank if start == 0 else ())]:
            centre = front.stepped(facing, right + model.base.width / 2, -behind - model.base.depth / 2)
            footprints[model.id] = Footprint(model.base, *centre, facing)
            right += model.base.width + gap
        behind += max(model.base.depth for model in rank) + gap
    return footprints


def formation(game: Game, unit_id: int, centre: Point, facing: float) -> dict[int, Footprint]:
    """`drawn_up`, but around a point."""
    footprints = drawn_up(game, unit_id, centre, facing)
    actual = box_around(footprint.centre for footprint in footprints.values()).centre
    dx, dy = centre.x - actual.x, centre.y - actual.y
    return {model_id: f._replace(x=f.x + dx, y=f.y + dy) for model_id, f in footprints.items()}


def dress(game: Game, unit_id: int, like: Sequence[Model]) -> Game:
    """Close up the ranks on the front that `like` had, so that gaps end up at the rear."""
    frame = frame_of(like)
    return game.with_models(
        evolve(game.model(model_id), place=evolve(like[0].at, x=f.x, y=f.y, facing=f.facing))
        for model_id, f in drawn_up(game, unit_id, frame.front, frame.facing).items()
    )


def advance(game: Game, unit_id: int, inches: float) -> Game:
    models = standing_block(game, unit_id)
    return move(game, [model.id for model in models], *Point(0, 0).stepped(frame_of(models).facing, 0, inches))


def wheel(game: Game, unit_id: int, side: int, inches: float) -> Game:
    """Pivot on the front corner at `side`, while the other corner travels `inches` along its arc."""
    models = standing_block(game, unit_id)
    frame = frame_of(models)
    return turn(game, [model.id for model in models], side * math.degrees(inches / frame.width), frame.corner(side))


def set_status(game: Game, unit_id: int, status: Status) -> Game:
    """For the unit and its characters. Only a unit in play keeps its place on the board."""
    models = game.block(unit_id)
    for each in {model.unit for model in models}:
        game = game.with_unit(evolve(game.unit(each), status=status))
    return game if status is Status.IN_PLAY else game.with_models(evolve(model, place=None) for model in models)
