"""Fit a group of bases onto the table from a point on its edge.

Work is done in the edge's own frame, `along` it and `inward` from it, with every base facing inward.
Bases are tried on a lattice a quarter of a base fine. Any packing returned is legal; a group that
fits only with less play than that may be missed.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import attrs
import numpy as np
import shapely
from numpy.typing import NDArray

from threeway_board._geometry.base import Base, Footprint, Shape
from threeway_board._geometry.outline import Outline
from threeway_board._geometry.table import Edge, Stretch, Table
from threeway_board._geometry.tolerance import TOLERANCE

_Floats = NDArray[np.float64]

# Points on an edge are offered to the nearest quarter inch, which a tape can find.
STEP = 0.25
# Arrivals stand a hair apart, so that they are not in base contact.
_AIR = 0.02
_SMALLEST_CELL = 0.6  # keeps the lattice small for tiny bases
_SLACKS = (3.0, 0.75)  # half the lengths of edge that one failed search can rule out


class Entrant(NamedTuple):
    base: Base
    sideways: float = 0.0  # how far along the edge from the point it may step on


class _Hull(NamedTuple):
    """A box with rounded corners that holds a base. Gaps between these have a closed form."""

    half_width: float
    half_depth: float
    radius: float


def _hull(base: Base) -> _Hull:
    radius = 0.0 if base.shape is Shape.RECTANGLE else base.inner_radius
    return _Hull(base.width / 2 - radius, base.depth / 2 - radius, radius)


class _Slots(NamedTuple):
    """Free places for one base, sorted along the edge. The tidy ones form close ranks."""

    along: _Floats
    inward: _Floats
    tidy: NDArray[np.bool_]

    def only(self, chosen: NDArray[np.bool_] | NDArray[np.intp] | slice) -> "_Slots":
        return _Slots(self.along[chosen], self.inward[chosen], self.tidy[chosen])


class _Placed(NamedTuple):
    hull: _Hull
    along: float
    inward: float


@attrs.frozen
class _Packing:
    footprints: tuple[Footprint, ...]
    start: float  # every base is within reach of any entry point from start to end
    end: float


class Doorway:
    """One edge of the table, as one group would come on over it."""

    def __init__(
        self, table: Table, edge: Edge, entrants: Sequence[Entrant], move: float, obstacles: Sequence[Outline]
    ) -> None:
        self._table, self._edge, self._entrants, self._move = table, edge, entrants, move
        self._origin = table.point(edge, 0.0)
        self._axes = np.array([table.point(edge, 1.0), table.point(edge, 0.0, 1.0)]) - self._origin
        self._groups: dict[Entrant, list[int]] = {}
        for index in sorted(range(len(entrants)), key=lambda i: -entrants[i].base.outer_radius):
            self._groups.setdefault(entrants[index], []).append(index)
        self._slots = {base: self._free_slots(base, obstacles) for base in {e.base for e in entrants}}
        self._known: list[_Packing] = []

    def pack(self, along: float) -> tuple[Footprint, ...] | None:
        """A place for every entrant, in their order, wholly within their Move of the point."""
        packing = self._search(along) or self._known_at(along)
        return packing.footprints if packing else None

    def room(self, stretch: Stretch) -> list[Stretch]:
        """The parts of the stretch from which the whole group can come on."""
        parts: list[Stretch] = []
        along = stretch.start
        while along <= stretch.end:
            # One packing vouches for every point that can reach it, so open ground needs few searches.
            if packing := self._search(along):
                vouched_to = max((known.end for known in self._known), default=-math.inf) if parts else -math.inf
                self._known.append(packing)
                start = max(stretch.start, min(along, math.ceil(packing.start / STEP) * STEP))
                along = min(stretch.end, max(along, math.floor(packing.end / STEP) * STEP))
                while parts and parts[-1].end >= start - STEP and vouched_to >= packing.start:
                    start = min(start, parts.pop().start)
                parts.append(Stretch(self._edge, start, along))
            else:
                along += next((2 * slack for slack in _SLACKS if self._hopeless(along + slack, slack)), 0)
            along = along + STEP if along >= stretch.end else min(along + STEP, stretch.end)
        return parts

    def _known_at(self, along: float) -> _Packing | None:
        return next((known for known in self._known if known.start <= along <= known.end), None)

    def _free_slots(self, base: Base, obstacles: Sequence[Outline]) -> _Slots:
        length = self._table.whole(self._edge).end
        across = self._table.depth if self._edge.horizontal else self._table.width
        staggered = base.shape is Shape.ROUND
        file = max(base.width, _SMALLEST_CELL) + _AIR
        rank = (max(base.depth, _SMALLEST_CELL) + _AIR) * (math.sqrt(3) / 2 if staggered else 1)
        columns = np.arange(math.floor((length - base.width) / (file / 4)) + 1)
        rows = np.arange(math.floor((min(self._move, across) - base.depth) / (rank / 2) + TOLERANCE) + 1)
        column, row = (grid.ravel() for grid in np.meshgrid(columns, rows, indexing="ij"))
        slots = _Slots(
            base.width / 2 + column * file / 4,
            base.depth / 2 + row * rank / 2,
            (row % 2 == 0) & ((column + row * staggered) % 4 == 0),
        )
        return slots.only(~self._blocked(slots, _hull(base), obstacles))

    def _blocked(self, slots: _Slots, hull: _Hull, obstacles: Sequence[Outline]) -> NDArray[np.bool_]:
        blocked = np.zeros(len(slots.along), dtype=bool)
        if not obstacles or not len(blocked):
            return blocked
        cores = np.array([obstacle.core for obstacle in obstacles])
        reach = np.array([obstacle.radius for obstacle in obstacles]) + hull.radius + _AIR / 2
        corners = self._to_edge_frame(shapely.bounds(cores).reshape(-1, 2)).reshape(-1, 2, 2)
        near = corners[:, :, 1].min(1) <= self._move + reach
        for core, clear, box in zip(cores[near], reach[near], np.sort(corners[near], axis=1).tolist(), strict=True):
            (left, top), (right, bottom) = box
            spread = clear + hull.half_width
            span = slice(*slots.along.searchsorted((left - spread, right + spread)))
            along, inward = slots.along[span], slots.inward[span]
            # The gap to the obstacle's bounding box is exact for a round base, and settles most slots for any other.
            both = _Hull(hull.half_width + (right - left) / 2, hull.half_depth + (bottom - top) / 2, 0)
            hit = _squared_gaps(both, along - (left + right) / 2, inward - (top + bottom) / 2) < clear**2
            if left != right and (hit := hit & ~blocked[span]).any():
                outline = shapely.transform(core, self._to_edge_frame)
                shapely.prepare(outline)
                hit[hit] = shapely.dwithin(outline, _cores(hull, along[hit], inward[hit]), clear)
            blocked[span] |= hit
        return blocked

    def _to_edge_frame(self, points: _Floats) -> _Floats:
        return np.asarray((points - self._origin) @ self._axes.T)

    def _search(self, along: float) -> _Packing | None:
        placed = self._fill(along, tidy=True) or self._fill(along, tidy=False)
        return self._packing(placed) if placed else None

    def _hopeless(self, along: float, slack: float) -> bool:
        """If the group fits nowhere even when free to step on `slack` to either side, no point there will do."""
        return self._fill(along, tidy=False, slack=slack) is None

    def _fill(self, along: float, tidy: bool, slack: float = 0.0) -> list[_Placed] | None:
        placed: dict[int, _Placed] = {}
        for entrant, members in self._groups.items():
            slots = _in_order(self._reachable(Entrant(entrant.base, entrant.sideways + slack), along), along, tidy)
            if len(slots.along) < len(members):
                return None
            placed.update(zip(members, _take(slots, _hull(entrant.base), list(placed.values())), strict=False))
            if members[-1] not in placed:
                return None
        return [placed[index] for index in range(len(placed))]

    def _reachable(self, entrant: Entrant, along: float) -> _Slots:
        slots, hull, span = self._slots[entrant.base], _hull(entrant.base), self._move + entrant.sideways
        slots = slots.only(slice(*slots.along.searchsorted((along - span, along + span))))
        aside = np.maximum(np.abs(slots.along - along) - entrant.sideways, 0)
        farthest = np.hypot(aside + hull.half_width, slots.inward + hull.half_depth) + hull.radius
        return slots.only(farthest <= self._move + TOLERANCE)

    def _packing(self, placed: Sequence[_Placed]) -> _Packing:
        start, end, footprints = -math.inf, math.inf, []
        for (base, sideways), (hull, along, inward) in zip(self._entrants, placed, strict=True):
            spare = (self._move - hull.radius) ** 2 - (inward + hull.half_depth) ** 2
            play = math.sqrt(max(spare, 0)) - hull.half_width + sideways
            start, end = max(start, along - play), min(end, along + play)
            footprints.append(Footprint(base, *self._table.point(self._edge, along, inward), self._edge.inward))
        return _Packing(tuple(footprints), start, end)


def _in_order(slots: _Slots, along: float, tidy: bool) -> _Slots:
    """Tidy: close ranks, nearest the point first. Otherwise any slot, row by row, which packs tighter."""
    if not tidy:
        return slots.only(np.argsort(slots.inward, kind="stable"))
    slots = slots.only(slots.tidy)
    return slots.only(np.argsort(np.hypot(slots.along - along, slots.inward)))


def _take(slots: _Slots, hull: _Hull, others: Sequence[_Placed]) -> Iterator[_Placed]:
    """Fill slots in order, passing over any that an earlier base is in the way of."""

    def clear_of(other: _Placed) -> NDArray[np.bool_]:
        both = _Hull(hull.half_width + other.hull.half_width, hull.half_depth + other.hull.half_depth, 0)
        gaps = _squared_gaps(both, slots.along - other.along, slots.inward - other.inward)
        return gaps > (hull.radius + other.hull.radius + _AIR / 2) ** 2

    free = np.ones(len(slots.along), dtype=bool)
    for other in others:
        free &= clear_of(other)
    while free[index := free.argmax()]:
        placed = _Placed(hull, slots.along.item(index), slots.inward.item(index))
        yield placed
        free &= clear_of(placed)


def _squared_gaps(box: _Hull, along: _Floats, inward: _Floats) -> _Floats:
    """From points to the box's square core, which is centred on the origin."""
    if box.half_width or box.half_depth:
        along = np.maximum(np.abs(along) - box.half_width, 0)
        inward = np.maximum(np.abs(inward) - box.half_depth, 0)
    return along * along + inward * inward


def _cores(hull: _Hull, along: _Floats, inward: _Floats) -> NDArray[np.object_]:
    if not (hull.half_width or hull.half_depth):
        return np.asarray(shapely.points(along, inward))
    a, b = hull.half_width + TOLERANCE, hull.half_depth + TOLERANCE
    return np.asarray(shapely.box(along - a, inward - b, along + a, inward + b))
