"""Ranked units. A block's frame is read from its models, so there is no second copy to go stale."""

import math
from collections.abc import Sequence

from attrs import evolve

from threeway_board._geometry.base import MM_PER_INCH, Base, Footprint, Point, Shape
from threeway_board._geometry.frame import Frame
from threeway_board._geometry.table import box_around
from threeway_board._model.army import Model, Status
from threeway_board._model.game import Game
from threeway_board._model.placing import move, turn

_LOOSE_GAP = 0.25
_LARGEST_BLOCK = 1000  # mm


def frame_of(models: Sequence[Model]) -> Frame:
    origin, facing = models[0].at.point, models[0].at.facing
    steps = [(*model.at.point.seen_from(origin, facing), model.base) for model in models]
    left = min(right - base.width / 2 for right, _, base in steps)
    right = max(right + base.width / 2 for right, _, base in steps)
    ahead = max(forward + base.depth / 2 for _, forward, base in steps)
    behind = min(forward - base.depth / 2 for _, forward, base in steps)
    return Frame(origin.stepped(facing, (left + right) / 2, ahead), facing, right - left, ahead - behind)


def standing_block(game: Game, unit_id: int) -> list[Model]:
    return [model for model in game.block(unit_id) if model.place]


def _cells(guest: Base, troop: Base) -> tuple[int, int] | None:
    """How many files and ranks of the troops' bases it covers, if that is a whole number."""
    files, ranks = guest.width_mm / troop.width_mm, guest.depth_mm / troop.depth_mm
    whole = guest.shape is troop.shape and files.is_integer() and ranks.is_integer()
    return (int(files), int(ranks)) if whole else None


def ranks_and_flank(game: Game, unit_id: int) -> tuple[list[Model], list[Model]]:
    """Characters whose base is a whole number of the unit's take the front rank; any others stand beside it."""
    host = game.host(unit_id)
    troops, fitting, flank, taken = game.survivors(host.id), [], [], 0
    for guest in (model for model in game.block(host.id) if model.unit != host.id):
        cells = _cells(guest.base, troops[0].base) if troops else (1, 1)
        if cells and (cells == (1, 1) or taken + cells[0] <= host.files):
            fitting.append(guest)
            taken += cells[0]
        else:
            flank.append(guest)
    return [*fitting, *troops], flank


def _in_files(models: Sequence[Model], files: int) -> list[Model | None]:
    """Rank by rank. A large character is in every place that he covers, and None is an empty place."""
    places: dict[int, Model] = {}
    free = 0
    for model in models:
        while free in places:
            free += 1
        wide, deep = (model.unit != models[-1].unit and _cells(model.base, models[-1].base)) or (1, 1)
        places |= {free + rank * files + file: model for rank in range(deep) for file in range(wide)}
    return [places.get(place) for place in range(max(places) + 1)]


def drawn_up(game: Game, unit_id: int, front: Point, facing: float) -> dict[int, Footprint]:
    """The survivors in ranks behind `front`, or in a loose square for a warband."""
    models, flank = ranks_and_flank(game, unit_id)
    files = game.host(unit_id).files
    files, gap = (files, 0.0) if files else (math.ceil(math.sqrt(len(models))), _LOOSE_GAP)
    troop = models[-1]
    places = [(m, m.base if m and m.unit == troop.unit else troop.base) for m in _in_files(models, files)]
    width, behind = sum(base.width + gap for _, base in places[:files]) - gap, 0.0
    centres: dict[int, list[Point]] = {}
    for start in range(0, len(places), files):
        rank, right = places[start : start + files], -width / 2
        for model, base in [*rank, *((guest, guest.base) for guest in flank if start == 0)]:
            if model:
                centres.setdefault(model.id, []).append(Point(right + base.width / 2, -behind - base.depth / 2))
            right += base.width + gap
        behind += max(base.depth for _, base in rank) + gap
    return {
        model.id: Footprint(model.base, *front.stepped(facing, *box_around(centres[model.id]).centre), facing)
        for model in (*models, *flank)
    }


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


def advance(game: Game, unit_id: int, inches: float, sideways: bool = False) -> Game:
    """Sideways is to its right."""
    models, steps = standing_block(game, unit_id), (inches, 0) if sideways else (0, inches)
    return move(game, [model.id for model in models], *Point(0, 0).stepped(frame_of(models).facing, *steps))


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


def drawn_frame(game: Game, unit_id: int) -> Frame:
    """As `drawn_up` has it about the origin. A character beside the front rank puts its middle to one side."""
    footprints = drawn_up(game, unit_id, Point(0, 0), 0).values()
    box = box_around((f.x + s * f.base.width / 2, f.y + s * f.base.depth / 2) for f in footprints for s in (-1, 1))
    return Frame(Point(box.centre.x, box.top), 0, box.right - box.left, box.bottom - box.top)


def drawn_up_in(game: Game, unit_id: int, frame: Frame) -> dict[int, Footprint]:
    off = drawn_frame(game, unit_id).front
    return drawn_up(game, unit_id, frame.front.stepped(frame.facing, -off.x, off.y), frame.facing)


def block_base(game: Game, unit_id: int) -> Base | None:
    """The rectangle round a ranked unit of several models, as if it were one base."""
    if not game.host(unit_id).files or len(game.block(unit_id)) < 2:
        return None
    frame = drawn_frame(game, unit_id)
    sides = [round(inches * MM_PER_INCH, 1) for inches in (frame.width, frame.depth)]
    return Base(Shape.RECTANGLE, *sides) if max(sides) <= _LARGEST_BLOCK else None
