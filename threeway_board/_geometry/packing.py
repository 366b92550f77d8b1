"""Walk a group of bases onto the table from a point on its edge.

Each starts just inside the table, touching the point, having used its own depth of its Move. Any packing returned can
be walked; a group that fits only with less play than the lattice of slots has may be missed.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from threeway_board._geometry.base import Base, Footprint, Point
from threeway_board._geometry.going import GRAZE, Flags, Floats, Indexes
from threeway_board._geometry.slots import Slots, Taken, lattice, take
from threeway_board._geometry.table import Edge, Stretch
from threeway_board._geometry.ways import Going, Reach

STEP = 0.25  # points on an edge are offered to the nearest quarter inch, which a tape can find
_STRIDES = (16, 8, 4, 2, 1)  # in steps: early searches vouch for the points between them
_MOST_SPARE = 2.0
_WAY_IN = 1.75  # a place this near the point would stand in the next warband's way


class Entrant(NamedTuple):
    base: Base
    move: float
    sideways: float = 0.0  # how far along the edge from the point it may step on


class Walked(NamedTuple):
    footprint: Footprint
    moved: float


class Hindrance(NamedTuple):
    at_the_point: bool  # so that somebody cannot even step on
    obstacles: list[int]
    fit: int  # how many can come on


class _Group:
    """Entrants that are alike, at one edge."""

    def __init__(self, going: Going, edge: Edge, entrant: Entrant, members: list[int]) -> None:
        table, self.members, (self.base, move, self.sideways) = going.table, members, entrant
        self.allowance, self._length = move - self.base.depth, table.whole(edge).end
        self._origin = table.point(edge, 0.0)
        self._axes = np.array([table.point(edge, 1.0), table.point(edge, 0.0, 1.0)]) - self._origin
        self._depth = min(move + _MOST_SPARE, table.depth if edge.horizontal else table.width)
        self._open: dict[float, bool] = {}
        marks = np.arange(0, self._length + 2, 2.0)
        self.walker = going.walker(Footprint(self.base, 0, 0, edge.inward)).near(
            self.doors(marks), move + _MOST_SPARE + 1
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


class _Choices(NamedTuple):
    slots: Slots
    costs: Floats

    def only(self, chosen: Indexes) -> "_Choices":
        return _Choices(self.slots.only(chosen), self.costs[chosen])

    def fit(self, group: _Group, order: "_Order") -> int:
        """With nobody else to make room for."""
        return sum(1 for _ in zip(group.members, take(self.slots.only(order(self)), group.base, ()), strict=False))


class _Packing(NamedTuple):
    along: float
    groups: list[_Choices]  # the places taken by each


_Order = Callable[[_Choices], Indexes]


def _close_ranks(choices: _Choices) -> Indexes:
    tidy = np.flatnonzero(choices.slots.tidy)
    return tidy[choices.costs[tidy].argsort(kind="stable")]


def _row_by_row(choices: _Choices) -> Indexes:
    """Any slot, which packs tighter."""
    return choices.slots.inward.argsort(kind="stable")


class _Outing:
    """One group, from one point."""

    def __init__(self, group: _Group, along: float, spare: float = 0.0) -> None:
        allowance, doors = group.allowance + spare, group.doors(along + group.offsets())
        walker = group.walker.near(group.doors(np.array([along])), max(allowance, 0) + group.sideways)
        slots = group.slots(along, allowance)
        self._group, self._slots = group, slots.only(walker.can_stand(slots.at))
        self._reach = Reach(walker, doors[group.is_open(along + group.offsets())], allowance)

    @cached_property
    def _straight(self) -> Floats:
        return self._reach.straight(self._slots.at)

    @property
    def straight(self) -> _Choices:
        return _Choices(self._slots, self._straight).only(np.flatnonzero(np.isfinite(self._straight)))

    @cached_property
    def walked(self) -> _Choices:
        costs = self._reach.costs(self._slots.at, self._straight)
        return _Choices(self._slots, costs).only(np.flatnonzero(np.isfinite(costs)))

    @property
    def hopeless(self) -> bool:
        """They would not fit even if they could pass through things."""
        return _Choices(self._slots, self._slots.along).fit(self._group, _row_by_row) < len(self._group.members)

    def most_that_fit(self) -> int:
        wanted, in_ranks = len(self._group.members), int(self.walked.slots.tidy.sum())
        return wanted if in_ranks >= wanted else max(in_ranks, self.walked.fit(self._group, _row_by_row))


class Doorway:
    """One edge of the table, as one group would come on over it."""

    def __init__(self, going: Going, edge: Edge, entrants: Sequence[Entrant]) -> None:
        self._table, self._edge, self._count = going.table, edge, len(entrants)
        members: dict[Entrant, list[int]] = {}
        # The slow and the large have the fewest places, so they choose first.
        for index in sorted(range(len(entrants)), key=lambda i: (entrants[i].move, -entrants[i].base.outer_radius)):
            members.setdefault(entrants[index], []).append(index)
        self._groups = [_Group(going, edge, *each) for each in members.items()]
        self._known: list[_Packing] = []

    def pack(self, along: float, towards: Point) -> list[Walked] | None:
        """A place for every entrant, in their order: in good order towards a point, if there is room for that."""
        choices = [_Outing(group, along).walked for group in self._groups]
        orders = self._good_order(along, towards, choices), _close_ranks, _row_by_row
        groups = next(filter(self._all_in, (self._fill(choices, order) for order in orders)), None)
        # Finding the room also finds packings that a search from this one point can miss.
        groups = groups or next(filter(None, (self._borrowed(known, along) for known in self._known)), None)
        walked = {
            member: Walked(Footprint(group.base, x, y, self._edge.inward), group.base.depth + cost)
            for group, taken in zip(self._groups, groups or (), strict=False)
            for member, (x, y), cost in zip(group.members, taken.slots.at.tolist(), taken.costs.tolist(), strict=True)
        }
        return [walked[index] for index in range(self._count)] if groups else None

    def hindrance(self, along: float) -> Hindrance:
        """Why `pack` found no room."""
        point, in_reach = np.array([along]), []
        for group in self._groups:
            if not group.can_step_on(point)[0]:
                return Hindrance(True, group.walker.solid.near(group.doors(point), 0).tolist(), 0)
            in_reach += group.walker.solid.near(group.doors(point), group.allowance).tolist()
        choices = [_Outing(group, along).walked for group in self._groups]
        fit = max(sum(len(each.costs) for each in self._fill(choices, order)) for order in (_close_ranks, _row_by_row))
        return Hindrance(False, sorted(set(in_reach)), fit)

    def room(self, stretch: Stretch) -> Iterator[list[Stretch]]:
        """The parts of the stretch from which all can come on, as far as is known after each search."""
        alongs = np.unique(np.append(np.arange(stretch.start, stretch.end, STEP), stretch.end))
        good, open_ = np.zeros(len(alongs), dtype=bool), np.ones(len(alongs), dtype=bool)
        for group in self._groups:
            open_ &= group.can_step_on(alongs)
        fit = self._count  # at the last point tried, which says whether the next is likely to fail
        for stride in _STRIDES:
            for index in (n for n in range(stride // 2, len(alongs), stride) if open_[n]):
                along = float(alongs[index])
                open_[open_] = ~self._ruled_out(along, fit, alongs[open_])
                if not open_[index]:
                    pass
                elif isinstance(packing := self._search(along), _Packing):
                    self._known.append(packing)
                    near = np.flatnonzero(open_ & (np.abs(alongs - along) <= self._groups[0].allowance))
                    good[index], good[near] = True, self._vouches(packing, alongs[near])
                    open_, fit = open_ & ~good, self._count
                else:
                    open_[index], fit = False, packing
                ends = np.flatnonzero(np.diff(np.pad(good, 1))).reshape(-1, 2) - (0, 1)
                yield [Stretch(self._edge, start, end) for start, end in alongs[ends].tolist()]

    def _fill(self, choices: Sequence[_Choices], order: _Order) -> list[_Choices]:
        """As many of each group as fit."""
        taken: list[Taken] = []
        groups = []
        for group, each in zip(self._groups, choices, strict=True):
            ordered = each.only(order(each))
            chosen = [index for _, index in zip(group.members, take(ordered.slots, group.base, taken), strict=False)]
            groups.append(ordered.only(np.array(chosen, dtype=np.intp)))
            places = zip(groups[-1].slots.along.tolist(), groups[-1].slots.inward.tolist(), strict=True)
            taken += [Taken(group.base, *place) for place in places]
        return groups

    def _all_in(self, groups: Sequence[_Choices]) -> bool:
        return sum(len(each.costs) for each in groups) == self._count

    def _search(self, along: float) -> _Packing | int:
        """Or else how many of the largest group fit. Straight walks are tried first, because they need no graph."""
        main = max(self._groups, key=lambda group: len(group.members))
        outings = {main: _Outing(main, along)}
        if outings[main].straight.slots.tidy.sum() >= len(main.members):
            outings = {group: outings.get(group) or _Outing(group, along) for group in self._groups}
            if self._all_in(groups := self._fill([each.straight for each in outings.values()], _close_ranks)):
                return _Packing(along, groups)
        if (fit := outings[main].most_that_fit()) < len(main.members):
            return fit
        choices = [(outings.get(group) or _Outing(group, along)).walked for group in self._groups]
        orders = [_close_ranks] * int(outings[main].walked.slots.tidy.sum() >= len(main.members)) + [_row_by_row]
        tries = (self._fill(choices, order) for order in orders)
        return next((_Packing(along, groups) for groups in tries if self._all_in(groups)), fit)

    def _ruled_out(self, along: float, fit: int, alongs: Floats) -> Flags:
        """If they fail even with Move to spare, so they do from any point that the spare would walk to here."""
        main = max(self._groups, key=lambda group: len(group.members))
        spare = min(_MOST_SPARE, 0.5 * main.allowance * (math.sqrt(len(main.members) / max(fit, 1)) - 1))
        near = np.asarray(np.abs(alongs - along) <= spare)
        outing = _Outing(main, along, spare) if near.sum() > 1 else None
        if outing and outing.hopeless:
            return near
        if not outing or main.sideways or outing.most_that_fit() == len(main.members):
            return np.zeros(len(alongs), dtype=bool)
        near[near] = main.walker.legs(main.doors(alongs[near]), main.doors(np.full(near.sum(), along))) <= spare
        return near

    def _vouches(self, packing: _Packing, alongs: Floats) -> Flags:
        good = np.ones(len(alongs), dtype=bool)
        for group, taken in zip(self._groups, packing.groups, strict=True):
            if good.any():
                costs = group.costs_from(alongs[good], taken.slots.at, packing.along, taken.costs)
                good[good] = (costs <= group.allowance).all(1)
        return good

    def _borrowed(self, packing: _Packing, along: float) -> list[_Choices] | None:
        point = np.array([along])
        if abs(along - packing.along) > self._groups[0].allowance or not self._vouches(packing, point)[0]:
            return packing.groups if along == packing.along else None
        return [
            taken._replace(costs=group.costs_from(point, taken.slots.at, packing.along, taken.costs)[0])
            for group, taken in zip(self._groups, packing.groups, strict=True)
        ]

    def _good_order(self, along: float, towards: Point, choices: Sequence[_Choices]) -> _Order:
        """Close ranks around the place nearest to `towards` that leaves the slowest enough Move to gather there."""
        spread = math.sqrt(sum(len(g.members) * g.base.width * g.base.depth for g in self._groups) / math.pi)
        places = choices[0].slots.at[choices[0].costs <= max(self._groups[0].allowance - spread, 0)]
        point = self._table.point(self._edge, along)
        middle = places[np.hypot(*(places - towards).T).argmin()] if len(places) else np.array(point)

        def order(each: _Choices) -> Indexes:
            tidy = np.flatnonzero(each.slots.tidy)
            at = each.slots.at[tidy]
            return tidy[np.lexsort((np.hypot(*(at - middle).T), np.hypot(*(at - point).T) < _WAY_IN))]

        return order
