"""Walk a group of bases onto the table from a point on its edge.

Each starts just inside the table, touching the point, having used its own depth of its Move. Any packing returned can
be walked; a group that fits only with less play than the lattice of slots has may be missed.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from threeway_board._geometry.base import Footprint, Point
from threeway_board._geometry.entrants import (
    MOST_SPARE,
    STEP,
    Choices,
    Entrant,
    Group,
    Order,
    Outing,
    close_ranks,
    row_by_row,
)
from threeway_board._geometry.on_demand import Flags, Floats, Indexes, np
from threeway_board._geometry.slots import Taken, take
from threeway_board._geometry.table import Edge, Stretch
from threeway_board._geometry.ways import Going

_STRIDES = (16, 8, 4, 2, 1)  # in steps: early searches vouch for the points between them
_WAY_IN = 1.75  # a place this near the point would stand in the next warband's way


class Walked(NamedTuple):
    footprint: Footprint
    moved: float


class Hindrance(NamedTuple):
    at_the_point: bool  # so that somebody cannot even step on
    obstacles: list[int]
    fit: int  # how many can come on


class _Packing(NamedTuple):
    along: float
    groups: list[Choices]  # the places taken by each


class Doorway:
    """One edge of the table, as one group would come on over it."""

    def __init__(self, going: Going, edge: Edge, entrants: Sequence[Entrant]) -> None:
        self._table, self._edge, self._count = going.table, edge, len(entrants)
        members: dict[Entrant, list[int]] = {}
        # The slow and the large have the fewest places, so they choose first.
        for index in sorted(range(len(entrants)), key=lambda i: (entrants[i].move, -entrants[i].base.outer_radius)):
            members.setdefault(entrants[index], []).append(index)
        self._groups = [Group(going, edge, *each) for each in members.items()]
        self._known: list[_Packing] = []

    def pack(self, along: float, towards: Point) -> list[Walked] | None:
        """A place for every entrant, in their order: in good order towards a point, if there is room for that."""
        choices = [Outing(group, along).walked for group in self._groups]
        orders = self._good_order(along, towards, choices), close_ranks, row_by_row
        groups = next(filter(self._all_in, (self._fill(choices, order) for order in orders)), None)
        # Finding the room also finds packings that a search from this one point can miss.
        groups = groups or next(filter(None, (self._borrowed(known, along) for known in self._known)), None)
        walked = {
            member: Walked(Footprint(group.base, x, y, self._edge.inward), group.base.depth + cost)
            for group, taken in zip(self._groups, groups or (), strict=False)
            for member, (x, y), cost in zip(group.members, taken.slots.at.tolist(), taken.costs.tolist(), strict=True)
        }
        return [walked[index] for index in range(self._count)] if groups else None

    def can_step_on(self, along: float) -> bool:
        return all(group.can_step_on(np.array([along]))[0] for group in self._groups)

    def is_open(self, along: float) -> bool:
        """Whether nothing at all lies within their reach."""
        doors = ((group, group.doors(np.array([along]))) for group in self._groups)
        return not any(
            len(rings.near(door, group.allowance + group.sideways))
            for group, door in doors
            for rings in (group.walker.solid, group.walker.difficult)
        )

    def fits(self, along: float) -> bool:
        return isinstance(self._search(along), _Packing)

    def hindrance(self, along: float) -> Hindrance:
        """Why `pack` found no room."""
        point, in_reach = np.array([along]), []
        for group in self._groups:
            if not group.can_step_on(point)[0]:
                return Hindrance(True, group.walker.solid.near(group.doors(point), 0).tolist(), 0)
            in_reach += group.walker.solid.near(group.doors(point), group.allowance).tolist()
        choices = [Outing(group, along).walked for group in self._groups]
        fit = max(sum(len(each.costs) for each in self._fill(choices, order)) for order in (close_ranks, row_by_row))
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
                packing = self._search(along) if open_[index] else fit
                if isinstance(packing, _Packing):
                    self._known.append(packing)
                    near = np.flatnonzero(open_ & (np.abs(alongs - along) <= self._groups[0].allowance))
                    good[index], good[near] = True, self._vouches(packing, alongs[near])
                    open_, fit = open_ & ~good, self._count
                else:
                    open_[index], fit = False, packing
                ends = np.flatnonzero(np.diff(np.pad(good, 1))).reshape(-1, 2) - (0, 1)
                yield [Stretch(self._edge, start, end) for start, end in alongs[ends].tolist()]

    def _fill(self, choices: Sequence[Choices], order: Order) -> list[Choices]:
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

    def _all_in(self, groups: Sequence[Choices]) -> bool:
        return sum(len(each.costs) for each in groups) == self._count

    def _search(self, along: float) -> _Packing | int:
        """Or else how many of the largest group fit. Straight walks are tried first, because they need no graph."""
        main = max(self._groups, key=lambda group: len(group.members))
        outings = {main: Outing(main, along)}
        if outings[main].straight.slots.tidy.sum() >= len(main.members):
            outings = {group: outings.get(group) or Outing(group, along) for group in self._groups}
            if self._all_in(groups := self._fill([each.straight for each in outings.values()], close_ranks)):
                return _Packing(along, groups)
        if (fit := outings[main].most_that_fit()) < len(main.members):
            return fit
        choices = [(outings.get(group) or Outing(group, along)).walked for group in self._groups]
        orders = [close_ranks] * int(outings[main].walked.slots.tidy.sum() >= len(main.members)) + [row_by_row]
        tries = (self._fill(choices, order) for order in orders)
        return next((_Packing(along, groups) for groups in tries if self._all_in(groups)), fit)

    def _ruled_out(self, along: float, fit: int, alongs: Floats) -> Flags:
        """If they fail even with Move to spare, so they do from any point that the spare would walk to here."""
        main = max(self._groups, key=lambda group: len(group.members))
        spare = min(MOST_SPARE, 0.5 * main.allowance * (math.sqrt(len(main.members) / max(fit, 1)) - 1))
        near = np.asarray(np.abs(alongs - along) <= spare)
        outing = Outing(main, along, spare) if near.sum() > 1 else None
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

    def _borrowed(self, packing: _Packing, along: float) -> list[Choices] | None:
        point = np.array([along])
        if abs(along - packing.along) > self._groups[0].allowance or not self._vouches(packing, point)[0]:
            return packing.groups if along == packing.along else None
        return [
            taken._replace(costs=group.costs_from(point, taken.slots.at, packing.along, taken.costs)[0])
            for group, taken in zip(self._groups, packing.groups, strict=True)
        ]

    def _good_order(self, along: float, towards: Point, choices: Sequence[Choices]) -> Order:
        """Close ranks around the place nearest to `towards` that leaves the slowest enough Move to gather there."""
        spread = math.sqrt(sum(len(g.members) * g.base.width * g.base.depth for g in self._groups) / math.pi)
        places = choices[0].slots.at[choices[0].costs <= max(self._groups[0].allowance - spread, 0)]
        point = self._table.point(self._edge, along)
        middle = places[np.hypot(*(places - towards).T).argmin()] if len(places) else np.array(point)

        def order(each: Choices) -> Indexes:
            tidy = np.flatnonzero(each.slots.tidy)
            at = each.slots.at[tidy]
            return tidy[np.lexsort((np.hypot(*(at - middle).T), np.hypot(*(at - point).T) < _WAY_IN))]

        return order
