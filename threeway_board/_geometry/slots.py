"""Places for bases near an edge, and filling them so that none overlap.

Work is done in the edge's own frame, `along` it and `inward` from it, with every base facing inward.
The places are a lattice a quarter of a base fine along the edge, and half a base inward.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from threeway_board._geometry.base import Base, Shape
from threeway_board._geometry.on_demand import Flags, Floats, Indexes, np

_AIR = 0.02  # arrivals stand a hair apart, so that they are not in base contact
_SMALLEST_CELL = 0.6  # keeps the lattice small for tiny bases


class _Hull(NamedTuple):
    """A box with rounded corners that holds a base. Gaps between these have a closed form."""

    half_width: float
    half_depth: float
    radius: float


def _hull(base: Base) -> _Hull:
    radius = 0.0 if base.shape is Shape.RECTANGLE else base.inner_radius
    return _Hull(base.width / 2 - radius, base.depth / 2 - radius, radius)


class Slots(NamedTuple):
    """The tidy ones form close ranks."""

    along: Floats
    inward: Floats
    tidy: Flags
    at: Floats  # on the table

    def only(self, chosen: Flags | Indexes | slice) -> "Slots":
        return Slots(self.along[chosen], self.inward[chosen], self.tidy[chosen], self.at[chosen])


class Taken(NamedTuple):
    base: Base
    along: float
    inward: float


def lattice(base: Base, length: float, depth: float) -> tuple[Floats, Floats, Flags]:
    """Sorted along the edge."""
    staggered = base.shape is Shape.ROUND
    file = max(base.width, _SMALLEST_CELL) + _AIR
    rank = (max(base.depth, _SMALLEST_CELL) + _AIR) * (math.sqrt(3) / 2 if staggered else 1)
    columns = np.arange(math.floor((length - base.width) / (file / 4)) + 1)
    rows = np.arange(math.floor((depth - base.depth) / (rank / 2) + 1e-9) + 1)
    column, row = (grid.ravel() for grid in np.meshgrid(columns, rows, indexing="ij"))
    tidy = (row % 2 == 0) & ((column + row * staggered) % 4 == 0)
    return base.width / 2 + column * file / 4, base.depth / 2 + row * rank / 2, tidy


def take(slots: Slots, base: Base, others: Sequence[Taken]) -> Iterator[int]:
    """Slots in order, passing over any that an earlier base is in the way of."""
    hull = _hull(base)

    def clear_of(other: _Hull, along: float, inward: float) -> Flags:
        dx, dy = slots.along - along, slots.inward - inward
        if hull.half_width or hull.half_depth or other.half_width or other.half_depth:
            dx = np.maximum(np.abs(dx) - hull.half_width - other.half_width, 0)
            dy = np.maximum(np.abs(dy) - hull.half_depth - other.half_depth, 0)
        return dx * dx + dy * dy > (hull.radius + other.radius + _AIR / 2) ** 2

    free = np.ones(len(slots.along), dtype=bool)
    for each in others:
        free &= clear_of(_hull(each.base), each.along, each.inward)
    while len(free) and free[index := int(free.argmax())]:
        yield index
        free &= clear_of(hull, slots.along.item(index), slots.inward.item(index))
