"""What an arrival point means for the warband, to help whoever chooses it."""

import math

from threeway_board._geometry.base import Point
from threeway_board._geometry.outline import gap, outline_of, spot
from threeway_board._geometry.tolerance import TOLERANCE
from threeway_board._model.words import Units, counted
from threeway_board._scenarios.three_armies.room import Room
from threeway_board._scenarios.three_armies.settings import settings


def outlook(room: Room, point: Point, units: Units) -> list[str]:
    game = room.game
    to_ring = max(0.0, math.dist(point, game.table.centre) - settings(game).battle.objective_range)
    lines = [f"All {len(room.models)} fit · {units.measured(to_ring)} to the ring"]
    if slowest := min(room.moves, default=0):
        lines[0] += f", {counted(math.ceil(to_ring / slowest - TOLERANCE), 'move')}"
    if enemies := [model for model in game.on_board if model.player != room.unit.player]:
        surely = min(math.dist(point, model.at.point) for model in enemies)
        near = (m for m in enemies if math.dist(point, m.at.point) - m.base.outer_radius <= surely)
        inches, enemy = min(
            ((gap([spot(point)], [outline_of(m.footprint)]).distance, m) for m in near), key=lambda pair: pair[0]
        )
        lines.append(f"Nearest enemy: {game.label(enemy)}, {units.measured(inches)}")
    return lines


def nearest_and_farthest(room: Room) -> tuple[list[Point], list[Point]]:
    """Of the points with room, those nearest to the objective and those farthest from it."""
    table = room.game.table
    points = [end for stretch in room.so_far for end in table.ends(stretch)]
    points += [table.point(*at) for stretch in room.so_far if (at := table.nearest([stretch], table.centre))]
    reach = {point: round(math.dist(point, table.centre), 6) for point in points}
    least, most = min(reach.values(), default=0), max(reach.values(), default=0)
    return [p for p in reach if reach[p] == least], [p for p in reach if reach[p] == most != least]
