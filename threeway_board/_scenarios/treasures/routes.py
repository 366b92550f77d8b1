"""How many turns it takes to fetch a treasure."""

import math
from collections.abc import Sequence

import attrs

from threeway_board._geometry.base import Point
from threeway_board._geometry.outline import Gap, Outline, area, gap, outline_of, segment, spot
from threeway_board._geometry.table import SECTORS
from threeway_board._geometry.tolerance import TOLERANCE
from threeway_board._model.army import Unit
from threeway_board._model.blocks import standing_block
from threeway_board._model.game import Game
from threeway_board._model.words import Units, counted
from threeway_board._rules.sectors import own_edges
from threeway_board._scenarios.treasures.carrying import carrying_speed
from threeway_board._scenarios.treasures.markers import treasure_marker
from threeway_board._scenarios.treasures.settings import settings
from threeway_board._scenarios.treasures.state import Step, doings, state

ASSUMPTIONS = "Assumes a straight line, no wheels, no terrain and no enemy, and a march out to the treasure."


@attrs.frozen
class Route:
    treasure: int
    out: Gap | None  # None when the unit is already carrying it
    home: Gap
    turns_out: float  # infinite when the unit cannot make it
    turns_home: float

    @property
    def turns(self) -> float:
        return self.turns_out + self.turns_home

    @property
    def legs(self) -> list[tuple[Point, Point]]:
        return [(leg.start, leg.end) for leg in (self.out, self.home) if leg]


def block_outlines(game: Game, unit_id: int) -> list[Outline]:
    return [outline_of(model.footprint) for model in standing_block(game, unit_id)]


def way_home(game: Game, player: int, start: Sequence[Outline]) -> Gap | None:
    edges = [segment(*game.table.ends(stretch)) for stretch in own_edges(game.table, game.owners, player)]
    return gap(start, edges) if start and edges else None


def _turns(inches: float, speed: float) -> float:
    """Never less than one: the unit has to move into contact, even if it deployed there."""
    return max(1, math.ceil(inches / speed - TOLERANCE)) if speed else math.inf


def route(game: Game, unit: Unit, index: int) -> Route | None:
    """A unit with no position sets out from the nearest point of its own sectors, before the game only."""
    start, speed = block_outlines(game, unit.id), carrying_speed(game, unit)
    treasure, marker = state(game).treasures[index], treasure_marker(game, index)
    if treasure.carrier == unit.id:
        home = way_home(game, unit.player, start)
        return home and Route(index, None, home, 0, _turns(home.distance, speed))
    if not start and not game.turn:
        start = [area(game.table.sector(s).corners) for s in SECTORS if game.owners[s] == unit.player]
    if not start or marker is None or treasure.carrier is not None:
        return None
    out, home = gap(start, [outline_of(marker)]), way_home(game, unit.player, [spot(marker.centre)])
    return home and Route(index, out, home, _turns(out.distance, 2 * unit.move), _turns(home.distance, speed))


def routes(game: Game, unit: Unit) -> list[Route]:
    return [found for index in (0, 1) if (found := route(game, unit, index))]


def moves_left(game: Game, unit: Unit) -> int:
    """The unit's movement phases still to come."""
    if not game.turn:
        return settings(game).race.turns
    place, now = game.order.index(unit.player), state(game).playing
    to_come = place > now or (
        place == now and game.step == Step.MOVEMENT and doings(game, unit.id).last_moved < game.turn
    )
    return settings(game).race.turns - game.turn + to_come


def describe(game: Game, unit: Unit, found: Route, units: Units) -> str:
    name = f"Treasure {found.treasure + 1}"
    if math.isinf(found.turns):
        return f"{name}: this unit cannot bring it home"
    legs = f"{units.brief(found.home.distance)} home in {counted(int(found.turns_home), 'turn')}"
    if found.out:
        legs = f"{units.brief(found.out.distance)} out in {counted(int(found.turns_out), 'turn')}, {legs}"
    left = moves_left(game, unit)
    return f"{name}: {legs}. {'Fits' if found.turns <= left else 'Does not fit'}: {found.turns:g} of {left} turns"
