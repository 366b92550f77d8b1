"""Where a base is, from two tape readings."""

import itertools
import math
from typing import NamedTuple

from threeway_board._geometry.base import Footprint, Point
from threeway_board._geometry.outline import distance, outline_of, spot
from threeway_board._geometry.table import Edge, Table

_REFINEMENTS = 60


class Reading(NamedTuple):
    origin: Edge | Point
    inches: float
    error: float


class Fix(NamedTuple):
    centre: Point
    uncertainty: float


def _crossings(table: Table, a: tuple[Edge | Point, float], b: tuple[Edge | Point, float]) -> tuple[list[Point], float]:
    """Where two lines or circles cross, and by how much they miss. A miss gives their nearest approach."""
    (first, to_first), (second, to_second) = (b, a) if isinstance(b[0], Edge) else (a, b)
    if isinstance(first, Edge) and isinstance(second, Edge):
        if first.horizontal == second.horizontal:
            raise ValueError("readings from parallel edges cannot fix a place; take one from a side edge")
        one, other = table.point(first, 0, to_first), table.point(second, 0, to_second)
        return [Point(other.x, one.y) if first.horizontal else Point(one.x, other.y)], 0.0
    assert isinstance(second, Point)
    if isinstance(first, Edge):
        foot = table.point(first, second.x if first.horizontal else second.y, to_first)
        way, radius, off = Point(*((1, 0) if first.horizontal else (0, 1))), to_second, math.dist(foot, second)
        miss = off - radius
    else:
        if not (apart := math.dist(first, second)):
            raise ValueError("the two readings need different starting points")
        along = Point((second.x - first.x) / apart, (second.y - first.y) / apart)
        off = (to_first**2 - to_second**2 + apart**2) / (2 * apart)
        foot, way, radius = first.shifted(along.x * off, along.y * off), Point(-along.y, along.x), to_first
        miss = max(apart - to_first - to_second, abs(to_first - to_second) - apart)
    half = math.sqrt(max(radius**2 - off**2, 0))
    return [foot.shifted(way.x * side * half, way.y * side * half) for side in (-1, 1)], max(miss, 0)


def _rim(table: Table, origin: Edge | Point, footprint: Footprint) -> float:
    """How much nearer to the origin the base's nearest point is than its centre."""
    if isinstance(origin, Edge):
        return footprint.half_extents()[origin.horizontal]
    apart = math.dist(origin, footprint.centre)
    return apart - distance(spot(origin), outline_of(footprint)) if apart else footprint.base.inner_radius


def fixes(table: Table, base: Footprint, a: Reading, b: Reading, to_centre: bool = False) -> list[Fix]:
    """Every place on the table that fits. Raises ValueError, with the reason, if there is none."""

    def solve(branch: int, slips: tuple[float, ...] = (0, 0)) -> tuple[Point, float]:
        # Unless it is round, how far the base reaches towards an origin depends on where it stands.
        rims = [0.0 if to_centre else base.base.inner_radius] * 2
        for _ in range(_REFINEMENTS):
            first, second = (
                (r.origin, r.inches + slip + rim) for r, slip, rim in zip((a, b), slips, rims, strict=True)
            )
            points, miss = _crossings(table, first, second)
            centre, before = points[branch], rims
            rims = rims if to_centre else [_rim(table, r.origin, base._replace(x=centre.x, y=centre.y)) for r in (a, b)]
            if math.dist(rims, before) < 1e-9:
                break
        return centre, miss

    found: list[Fix] = []
    for branch in (0, -1):
        centre, miss = solve(branch)
        slips = itertools.product((-a.error, a.error), (-b.error, b.error))
        fix = Fix(centre, max(math.dist(centre, solve(branch, slip)[0]) for slip in slips))
        new = all(math.dist(centre, other.centre) > 1e-6 for other in found)
        if new and miss <= a.error + b.error and table.box.contains(centre):
            found.append(fix)
    if not found:
        raise ValueError("no place on the table fits both readings")
    return found
