"""The shortest legal way for a base: round obstacles, and at double cost through difficult ground.

A way bends only at waypoints: the corners of a polygon drawn round each obstacle, and points along the rim of
difficult ground. Every leg is tested exactly, so a way that is found can be walked. It may be a little long, and one
through a very tight bend may be missed. A base that is not round needs room for the circle around it.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import attrs

from threeway_board._geometry.base import Footprint, Point
from threeway_board._geometry.going import GRAZE, Obstacle, Rings
from threeway_board._geometry.on_demand import Flags, Floats, Indexes, np
from threeway_board._geometry.table import Box, Table

if TYPE_CHECKING:
    import rustworkx


class Fineness(NamedTuple):
    sides: int  # of the polygon round a round obstacle
    spacing: float  # of the waypoints on the rim of difficult ground


FINE, QUICK = Fineness(96, 0.25), Fineness(16, 0.75)
_OUTSIDE = 1e-5  # waypoints stand this far off, so that rounding never puts one inside


class Way(NamedTuple):
    length: float  # the Move that it costs
    points: list[Point]


class Going:
    """One table, as one side's models find it."""

    def __init__(self, table: Table, obstacles: Sequence[Obstacle], difficult: Sequence[Sequence[Point]] = ()) -> None:
        self.table, self.solid, self.difficult = table, Rings.of(obstacles), Rings.of_all(difficult)

    def walker(self, footprint: Footprint) -> "Walker":
        """It keeps its facing, which decides how near the table's edge it can go."""
        dx, dy = footprint.half_extents()
        box = Box(dx, dy, self.table.width - dx, self.table.depth - dy).grown(GRAZE)
        return Walker(box, self.solid.kept_off(footprint.base.outer_radius), self.difficult)


class _Waypoints(NamedTuple):
    at: Floats
    outward: Floats  # a unit vector
    lean: Floats  # the sine of how far a leg may point in or out and still wrap round; 1 for any leg

    def only(self, chosen: Flags | Indexes) -> "_Waypoints":
        return _Waypoints(self.at[chosen], self.outward[chosen], self.lean[chosen])

    def towards(self, points: Floats) -> tuple[Floats, Floats]:
        """From each waypoint to each point: the distance, and how much of it is outward."""
        dx, dy = points[:, 0] - self.at[:, :1], points[:, 1] - self.at[:, 1:]
        return np.sqrt(dx * dx + dy * dy), dx * self.outward[:, :1] + dy * self.outward[:, 1:]


def _plain(points: Floats) -> _Waypoints:
    return _Waypoints(points, np.zeros_like(points), np.ones(len(points)))


def _counting(counts: Indexes) -> tuple[Indexes, Floats]:
    """Each index as often as its count, with 0, 1, 2… beside it."""
    index = np.repeat(np.arange(len(counts)), counts)
    return index, np.arange(len(index), dtype=float) - (np.cumsum(counts) - counts)[index]


def _units(angles: Floats) -> Floats:
    return np.column_stack((np.cos(angles), np.sin(angles)))


@attrs.frozen(eq=False)
class Walker:
    """Where the centre of one base can go."""

    box: Box
    solid: Rings
    difficult: Rings

    def near(self, points: Floats, reach: float) -> "Walker":
        """The same, but quicker, for ways that stay within `reach` of the points."""
        return Walker(self.box, self.solid.perhaps_near(points, reach), self.difficult.perhaps_near(points, reach))

    def excused_at(self, point: Point, by: float = math.inf) -> "Walker":
        """Let it stand here, and come as near as this to whatever it is too near, but no nearer."""
        solid, least = self.solid, np.full(self.solid.owner.max(initial=0) + 1, math.inf)
        np.minimum.at(least, solid.owner, solid.distances(np.array([point]))[0])
        keep = np.clip(least[solid.owner], solid.keep - by, solid.keep)
        return attrs.evolve(self, solid=solid._replace(keep=keep))

    def can_stand(self, points: Floats) -> Flags:
        left, top, right, bottom = self.box
        flags = np.asarray(((points >= (left, top)) & (points <= (right, bottom))).all(1))
        flags[flags] = self.solid.clear(points[flags])
        return flags

    def can_start(self, points: Floats) -> Flags:
        flags: Flags = self.can_stand(points) & (self.solid.around(points).sum(1) == 0)
        return flags

    def legs(self, starts: Floats, ends: Floats) -> Floats:
        """What each straight leg between places to stand costs: infinity if something is in the way."""
        costs: Floats = np.hypot(*(ends - starts).T)
        if len(self.solid.at):
            costs[self.solid.struck(starts, ends)[0]] = math.inf
        if len(self.difficult.at):
            open_ = np.isfinite(costs)
            costs[open_] += self.difficult.lengths_inside(starts[open_], ends[open_])
        return costs

    def waypoints(self, ends: Floats, fineness: Fineness) -> _Waypoints:
        parts = self._round_obstacles(fineness.sides), self._off_contact(ends, fineness.sides), self._on_rims(fineness)
        return _Waypoints(*map(np.concatenate, zip(*parts, strict=True)))

    def _round_obstacles(self, sides: int) -> _Waypoints:
        solid = self.solid
        counts = np.ceil(np.maximum(solid.turn, 0) * sides / math.tau - GRAZE).astype(np.intp)
        corner, step = _counting(counts)
        half = solid.turn[corner] / counts[corner] / 2
        outward = _units(solid.outward[corner] + (2 * step + 1) * half)
        at = solid.at[corner] + outward * (solid.keep[corner] / np.cos(half) + _OUTSIDE)[:, None]
        return _Waypoints(at, outward, np.sin(half) + 100 * _OUTSIDE)

    def _off_contact(self, ends: Floats, sides: int) -> _Waypoints:
        """A base in contact is inside the obstacle's polygon, and steps sideways to get out of it."""
        away = ends[:, None] - self.solid.at
        apart = np.hypot(away[..., 0], away[..., 1])
        end, corner = np.nonzero(apart < self.solid.keep / math.cos(math.pi / sides) + _OUTSIDE)
        step = away[end, corner][:, ::-1] * (-1, 1) * (math.tan(math.pi / sides) + 100 * _OUTSIDE)
        points = [ends[end] + step, ends[end] - step]
        if len(ends) == 2:
            # For two ends closer together than that step, the bend is where their tangents meet.
            both = np.intersect1d(corner[end == 0], corner[end == 1])
            between = (away[:, both] / np.maximum(apart[:, both, None], GRAZE)).mean(0)
            scale = (self.solid.keep[both] + _OUTSIDE) / np.maximum((between * between).sum(1), GRAZE)
            points.append(self.solid.at[both] + between * scale[:, None])
        return _plain(np.concatenate(points))

    def _on_rims(self, fineness: Fineness) -> _Waypoints:
        rim = self.difficult
        counts = np.ceil(np.hypot(*(rim.onward - rim.at).T) / fineness.spacing).astype(np.intp)
        corner, step = _counting(counts)
        outward = _units(rim.outward[corner] + rim.turn[corner] * np.where(step, 1, 0.5))
        at = rim.at[corner] + (rim.onward - rim.at)[corner] * (step / counts[corner])[:, None] + outward * _OUTSIDE
        return _Waypoints(at, outward, np.ones(len(at)))


class Reach:
    """What it costs to get anywhere from the best of some starts, up to an allowance."""

    def __init__(
        self, walker: Walker, starts: Floats, allowance: float, fineness: Fineness = QUICK, goal: Floats | None = None
    ) -> None:
        """`goal` is a place that will be asked about, and may be in contact with something."""
        self.walker, self.starts, self.allowance, self._fineness = walker, starts, allowance + GRAZE, fineness
        self._ends = starts if goal is None else np.concatenate((starts, goal))

    def straight(self, points: Floats) -> Floats:
        """In one leg, to places where it can stand. Infinity for one that this does not reach."""
        costs = np.full(len(points), math.inf)
        apart, _ = _plain(self.starts).towards(points)
        wanted = np.flatnonzero(apart.min(0, initial=math.inf) <= self.allowance)
        if len(wanted):
            costs[wanted] = self.walker.legs(self.starts[apart[:, wanted].argmin(0)], points[wanted])
        return np.where(costs <= self.allowance, costs, math.inf)

    def costs(self, points: Floats, straight: Floats | None = None) -> Floats:
        """By any way."""
        return self._last_legs(points, self.straight(points) if straight is None else straight)[0]

    def way_to_nearest(self, points: Floats) -> Way | None:
        import rustworkx

        if not len(points := points[self.walker.can_stand(points)]):
            return None
        costs, via = self._last_legs(points, self.straight(points))
        if not np.isfinite(costs).any():
            return None
        best, (nodes, _, graph) = int(costs.argmin()), self._searched
        route = rustworkx.dijkstra_shortest_paths(graph, len(nodes.at), int(via[best]), weight_fn=float)
        bends = nodes.at[list(route[int(via[best])])[1:]]
        return Way(float(costs[best]), [Point(*xy) for xy in (*bends.tolist(), points[best].tolist())])

    @cached_property
    def _searched(self) -> "tuple[_Waypoints, Floats, rustworkx.PyGraph[None, float]]":
        """The starts and the waypoints, what each costs, and their graph, whose last node leads to every start."""
        import rustworkx

        waypoints = self.walker.waypoints(self._ends, self._fineness)
        waypoints = waypoints.only(waypoints.towards(self.starts)[0].min(1, initial=math.inf) <= self.allowance)
        waypoints = waypoints.only(self.walker.can_stand(waypoints.at))
        nodes = _Waypoints(*map(np.concatenate, zip(_plain(self.starts), waypoints, strict=True)))
        apart, outward = nodes.towards(nodes.at)
        wraps = np.abs(outward) <= nodes.lean[:, None] * apart + GRAZE
        useful = apart[: len(self.starts)].min(0, initial=math.inf)[:, None] + apart <= self.allowance
        first, second = np.divmod(np.flatnonzero(wraps & wraps.T & (useful | useful.T)), len(apart))
        first, second = first[first < second], second[first < second]
        legs = self.walker.legs(nodes.at[first], nodes.at[second])
        good, origin = legs <= min(self.allowance, 1e9), len(nodes.at)
        graph: rustworkx.PyGraph[None, float] = rustworkx.PyGraph()
        graph.add_nodes_from([None] * (origin + 1))
        graph.add_edges_from([(origin, start, 0.0) for start in range(len(self.starts))])
        graph.add_edges_from(list(zip(first[good].tolist(), second[good].tolist(), legs[good].tolist(), strict=True)))
        found, costs = rustworkx.dijkstra_shortest_path_lengths(graph, origin, float), np.full(origin, math.inf)
        costs[list(found.keys())] = list(found.values())
        return nodes, costs, graph

    def _last_legs(self, points: Floats, straight: Floats) -> tuple[Floats, Indexes]:
        """Each point's cost, and the node that it is reached from."""
        best = straight.copy()
        if not len(self.starts):
            return best, np.zeros(len(points), dtype=np.intp)
        apart, _ = _plain(self.starts).towards(points)
        via, least = apart.argmin(0), apart.min(0)
        open_ = np.flatnonzero((best > least + GRAZE) & (least <= self.allowance))
        if not len(open_):
            return best, via
        reached = np.flatnonzero(self._searched[1] < self.allowance)
        nodes, costs = self._searched[0].only(reached), self._searched[1][reached]
        hopes = self._hopes(nodes, costs, points[open_])

        def try_legs(node: Indexes, column: Indexes) -> None:
            keep = hopes[node, column] < np.minimum(best[open_[column]], self.allowance)
            node, point = node[keep], open_[column[keep]]
            total = costs[node] + self.walker.legs(nodes.at[node], points[point])
            np.minimum.at(best, point, total)
            won = total == best[point]
            via[point[won]], hopes[node, column[keep]] = reached[node[won]], math.inf

        # The most hopeful leg usually works, and then rules out nearly all the others.
        try_legs(hopes.argmin(0), np.arange(len(open_)))
        try_legs(*np.nonzero(hopes < np.minimum(best[open_] - GRAZE, self.allowance)))
        return np.where(best <= self.allowance, best, math.inf), via

    def _hopes(self, nodes: _Waypoints, costs: Floats, points: Floats) -> Floats:
        """The cost by way of each node if nothing is in the last leg's way. That leg crosses no rim of its own."""
        apart, outward = nodes.towards(points)
        slow = self.walker.difficult.around(points).sum(1) != 0
        on_rim = (nodes.lean == 1)[:, None]
        sensible = np.where(
            on_rim, outward * np.where(slow, -1, 1) >= -GRAZE, np.abs(outward) <= nodes.lean[:, None] * apart
        )
        return np.where(sensible, costs[:, None] + apart * (1 + slow), math.inf)


def shortest_way(
    walker: Walker, start: Point, goals: Sequence[Point], at_most: float = math.inf, fineness: Fineness = FINE
) -> Way | None:
    """To the nearest of the goals. Obstacles are taken in only as the best way so far runs into them."""
    starts, ends = np.array([start], dtype=float), np.array(goals, dtype=float).reshape(-1, 2)
    ends = ends[walker.can_stand(ends)]
    if not len(ends):
        return None
    solid, difficult = np.zeros(0, dtype=np.intp), walker.difficult.near(starts, 0)
    while True:
        known = Walker(walker.box, walker.solid.only(solid), walker.difficult.only(difficult))
        way = Reach(known, starts, at_most, fineness, ends if len(ends) == 1 else None).way_to_nearest(ends)
        if way is None:
            return None
        points = np.array(way.points)
        hit = np.union1d(walker.solid.struck(points[:-1], points[1:])[1], walker.solid.near(points[1:], 0))
        crossed = walker.difficult.struck(points[:-1], points[1:])[1]
        if np.isin(hit, solid).all() and np.isin(crossed, difficult).all():
            return way
        solid, difficult = np.union1d(solid, hit), np.union1d(difficult, crossed)
