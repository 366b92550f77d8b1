"""The places that alike bases can walk to from a point on an edge, and what each costs."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from threeway_board._geometry.base import Base, Footprint
from threeway_board._geometry.going import GRAZE
from threeway_board._geometry.on_demand import Flags, Floats, Indexes, np
from threeway_board._geometry.slots import Slots, lattice, take
from threeway_board._geometry.table import Edge
from threeway_board._geometry.ways import Going, Reach

STEP = 0.25  # points on an edge are offered to the nearest quarter inch, which a tape can find
MOST_SPARE = 2.0  # the most extra Move that is ever tried


class Entrant(NamedTuple):
    base: Base
    move: float
    sideways: float = 0.0  # how far along the edge from the point it may step on


class Group:
    """Entrants that are alike, at one edge."""

    def __init__(self, going: Going, edge: Edge, entrant: Entrant, members: list[int]) -> None:
        table, self.members, (self.base, move, self.sideways) = going.table, members, entrant
        self.allowance, self._length = move - self.base.depth, table.whole(edge).end
        self._origin = table.point(edge, 0.0)
        self._axes = np.array([table.point(edge, 1.0), table.point(edge, 0.0, 1.0)]) - self._origin
        self._depth = min(move + MOST_SPARE, table.depth if edge.horizontal else table.width)
        self._open: dict[float, bool] = {}
        marks = np.arange(0, self._length + 2, 2.0)
        self.walker = going.walker(Footprint(self.base, 0, 0, edge.inward)).near(
            self.doors(marks), move + MOST_SPARE + 1
        )

    @cached_property
    def _slots(self) -> Slots:
        along, inward, tidy = lattice(self.base, self._length, self._depth)
        return Slots(along, inward, tidy, np.column_stack((along, inward)) @ self._axes + self._origin)

    def slots(self, along: float, allowance: float) -> Slots:
        """Those that it could reach over open ground."""
        span = allowance + self.sideways + GRAZE
        slots = self._slots.only(slice(*self._slots.along.searchsorted((along - span, along + span))))
        aside = np.maximum(np.abs(slots.along - along) - self.sideways, 0)
        return slots.only(np.hypot(aside, slots.inward - self.base.depth / 2) <= allowance + GRAZE)

    def doors(self, alongs: Floats) -> Floats:
        """Where its centre starts, for each point."""
        return np.asarray(self._origin + alongs[:, None] * self._axes[0] + self.base.depth / 2 * self._axes[1])

    def offsets(self) -> Floats:
        steps = math.floor(self.sideways / STEP)
        return np.linspace(-steps * STEP, steps * STEP, 2 * steps + 1)

    def can_step_on(self, alongs: Floats) -> Flags:
        wanted, inverse = np.unique(np.add.outer(alongs, self.offsets()), return_inverse=True)
        return np.asarray(self.is_open(wanted)[inverse.reshape(len(alongs), -1)].any(1))

    def is_open(self, alongs: Floats) -> Flags:
        """Whether a base can stand at each door."""
        if new := [along for along in alongs.tolist() if along not in self._open]:
            doors = self.doors(np.array(new))
            self._open.update(zip(new, self.walker.near(doors, GRAZE).can_start(doors).tolist(), strict=True))
        return np.array([self._open[along] for along in alongs.tolist()], dtype=bool)

    def costs_from(self, alongs: Floats, places: Floats, along: float, costs: Floats) -> Floats:
        """To places found from `along`, for other points: straight there, or along the edge to `along` first."""
        farthest = np.hypot(*(places - (door := self.doors(np.array([along])))).T).max()
        walker = self.walker.near(door, max(farthest, np.abs(alongs - along).max() + self.sideways))
        wanted, inverse = np.unique(np.add.outer(alongs, self.offsets()), return_inverse=True)
        doors, goals = self.doors(wanted), np.concatenate((places, door))
        legs = np.hypot(doors[:, :1] - goals[:, 0], doors[:, 1:] - goals[:, 1])
        legs[(legs > self.allowance) | ~self.is_open(wanted)[:, None]] = math.inf
        start, goal = np.nonzero(np.isfinite(legs))
        legs[start, goal] = walker.legs(doors[start], goals[goal])
        found = legs[:, :-1] if self.sideways else np.minimum(legs[:, :-1], legs[:, -1:] + costs)
        return np.asarray(found[inverse.reshape(len(alongs), -1)].min(1))


class Choices(NamedTuple):
    slots: Slots
    costs: Floats

    def only(self, chosen: Indexes) -> "Choices":
        return Choices(self.slots.only(chosen), self.costs[chosen])

    def fit(self, group: Group, order: "Order") -> int:
        """With nobody else to make room for."""
        return sum(1 for _ in zip(group.members, take(self.slots.only(order(self)), group.base, ()), strict=False))


Order = Callable[[Choices], Indexes]


def close_ranks(choices: Choices) -> Indexes:
    tidy = np.flatnonzero(choices.slots.tidy)
    return tidy[choices.costs[tidy].argsort(kind="stable")]


def row_by_row(choices: Choices) -> Indexes:
    """Any slot, which packs tighter."""
    return choices.slots.inward.argsort(kind="stable")


class Outing:
    """One group, from one point."""

    def __init__(self, group: Group, along: float, spare: float = 0.0) -> None:
        allowance, doors = group.allowance + spare, group.doors(along + group.offsets())
        walker = group.walker.near(group.doors(np.array([along])), max(allowance, 0) + group.sideways)
        slots = group.slots(along, allowance)
        self._group, self._slots = group, slots.only(walker.can_stand(slots.at))
        self._reach = Reach(walker, doors[group.is_open(along + group.offsets())], allowance)

    @cached_property
    def _straight(self) -> Floats:
        return self._reach.straight(self._slots.at)

    @property
    def straight(self) -> Choices:
        return Choices(self._slots, self._straight).only(np.flatnonzero(np.isfinite(self._straight)))

    @cached_property
    def walked(self) -> Choices:
        costs = self._reach.costs(self._slots.at, self._straight)
        return Choices(self._slots, costs).only(np.flatnonzero(np.isfinite(costs)))

    @property
    def hopeless(self) -> bool:
        """They would not fit even if they could pass through things."""
        return Choices(self._slots, self._slots.along).fit(self._group, row_by_row) < len(self._group.members)

    def most_that_fit(self) -> int:
        wanted, in_ranks = len(self._group.members), int(self.walked.slots.tidy.sum())
        return wanted if in_ranks >= wanted else max(in_ranks, self.walked.fit(self._group, row_by_row))
