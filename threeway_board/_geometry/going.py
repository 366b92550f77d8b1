"""What lies in a walker's way, as arrays that thousands of straight legs can be tested against at once.

Each obstacle is a ring of corners and a distance to keep from it, so round things stay exactly round.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from threeway_board._geometry.base import Footprint, Point, Shape
from threeway_board._geometry.on_demand import Flags, Floats, Geometry, Indexes, np, shapely
from threeway_board._geometry.outline import area

GRAZE = 1e-7  # a base may touch what it passes
_OVAL_SIDES = 24
_MOST_TESTS = 1_000_000  # at a time, to bound memory


class Obstacle(NamedTuple):
    shape: Footprint | tuple[Point, ...]  # a base, or the corners of a piece of terrain
    zone: float = 0.0  # to be kept clear around it


class Rings(NamedTuple):
    """A row for each corner. A round base is a ring of one."""

    at: Floats
    onward: Floats  # the next corner, with the inside on the left
    outward: Floats  # the angle of the normal to the side that ends here
    turn: Floats  # from that to the next side's; negative at a notch
    keep: Floats  # how far off a centre must stay
    owner: Indexes
    middle: Floats  # these two are a circle that holds its owner
    span: Floats

    @classmethod
    def of(cls, obstacles: Sequence[Obstacle]) -> "Rings":
        return cls._joined([_corners(each) for each in obstacles])

    @classmethod
    def of_all(cls, pieces: Sequence[Sequence[Point]]) -> "Rings":
        """Pieces that overlap become one, so that no ground is counted twice."""
        whole = shapely.union_all([area(piece).core for piece in pieces])
        return cls._joined([_rows_of(part) for part in shapely.get_parts(whole)])

    @classmethod
    def _joined(cls, parts: Sequence[Floats]) -> "Rings":
        rows = np.concatenate([np.zeros((0, 7)), *parts])
        owners = np.repeat(np.arange(len(parts), dtype=np.intp), [len(part) for part in parts])
        counts, spans = np.bincount(owners)[owners], np.zeros(len(parts))
        middles = np.column_stack([np.bincount(owners, rows[:, axis])[owners] / counts for axis in (0, 1)])
        np.maximum.at(spans, owners, np.hypot(*(rows[:, :2] - middles).T))
        return cls(rows[:, :2], rows[:, 2:4], rows[:, 4], rows[:, 5], rows[:, 6], owners, middles, spans[owners])

    def only(self, owners: Indexes) -> "Rings":
        chosen = np.zeros(self.owner[-1] + 1 if len(self.owner) else 0, dtype=bool)
        chosen[owners] = True
        return self._rows(np.flatnonzero(chosen[self.owner]))

    def perhaps_near(self, points: Floats, reach: float) -> "Rings":
        """All that come within `reach` of any of the points, and a few more."""
        dx, dy = points[:, :1] - self.middle[:, 0], points[:, 1:] - self.middle[:, 1]
        return self._rows(np.flatnonzero((dx * dx + dy * dy).min(0) < (self.span + self.keep + reach) ** 2))

    def _rows(self, rows: Indexes) -> "Rings":
        return Rings(*(column[rows] for column in self))  # type: ignore[arg-type]

    def kept_off(self, radius: float) -> "Rings":
        return self._replace(keep=self.keep + radius)

    def distances(self, points: Floats) -> Floats:
        """From each point to each side."""
        (dx, dy), x, y = (self.onward - self.at).T, points[:, :1] - self.at[:, 0], points[:, 1:] - self.at[:, 1]
        return _off_side(x, y, dx, dy)

    def around(self, points: Floats) -> Indexes:
        """For each point and side: 1 or -1 if the side winds past it. They add up to 0 outside a ring."""
        (dx, dy), x, y = (self.onward - self.at).T, points[:, :1] - self.at[:, 0], points[:, 1:] - self.at[:, 1]
        upward = (y >= 0).astype(np.intp) - (points[:, 1:] >= self.onward[:, 1])
        return np.asarray(upward * (upward * (dx * y - dy * x) > 0))

    def near(self, points: Floats, reach: float) -> Indexes:
        """The owners that come within `reach` of any of the points, or hold one."""
        close = (self.distances(points) < self.keep + reach - GRAZE).any(0)
        return np.flatnonzero(
            np.bincount(self.owner, close) + np.abs(np.bincount(self.owner, self.around(points).sum(0)))
        )

    def clear(self, points: Floats) -> Flags:
        """Whether each is far enough from every side. One that is deep inside a ring passes, but cannot be reached."""
        flags, sides = np.ones(len(points), dtype=bool), self.onward - self.at
        middles, reach = self.at + sides / 2, np.hypot(sides[:, 0], sides[:, 1]) / 2 + self.keep
        for part in self._parts(len(points)):
            # A circle round each side rules most pairs out.
            at = points[part]
            squares = (at * at).sum(1)[:, None] - at @ (2 * middles.T) < reach * reach - (middles * middles).sum(1)
            point, side = np.divmod(np.flatnonzero(squares), len(self.at))
            x, y = (at[:, axis][point] - self.at[:, axis][side] for axis in (0, 1))
            flags[
                part.start + point[_off_side(x, y, sides[:, 0][side], sides[:, 1][side]) < self.keep[side] - GRAZE]
            ] = False
        return flags

    def struck(self, starts: Floats, ends: Floats) -> tuple[Indexes, Indexes]:
        """Each leg, with an owner that is in its way. The legs' ends must be clear."""
        legs, owners = [], []
        for part in self._parts(len(starts)):
            leg, corner, along, aside, crosses_at, length = self._beside(starts[part], ends[part])
            past = along - np.clip(along, 0, length)
            hit = aside * aside + past * past < np.maximum(self.keep[corner] - GRAZE, 0) ** 2
            hit |= (crosses_at > 0) & (crosses_at < length)
            legs.append(leg[hit] + part.start)
            owners.append(self.owner[corner[hit]])
        return np.concatenate(legs), np.concatenate(owners)

    def lengths_inside(self, starts: Floats, ends: Floats) -> Floats:
        lengths = np.zeros(len(starts))
        for part in self._parts(len(starts)):
            leg, _, _, aside, crosses_at, length = self._beside(starts[part], ends[part])
            signed = np.where(aside > 0, -1, 1) * np.clip(np.nan_to_num(crosses_at), 0, length)
            lengths[part] = np.bincount(leg, signed, len(lengths[part]))
        return lengths

    def _parts(self, count: int) -> list[slice]:
        size = _MOST_TESTS // (len(self.at) + 1) + 1
        return [slice(start, start + size) for start in range(0, max(count, 1), size)]

    def _beside(self, starts: Floats, ends: Floats) -> tuple[Indexes, Indexes, Floats, Floats, Floats, Floats]:
        """The corners near each leg's line, in that leg's own frame, and where their sides cross it (or NaN)."""
        length = np.hypot(*(ends - starts).T)
        ahead = np.where(length[:, None] > 0, (ends - starts) / np.maximum(length, 1e-300)[:, None], (1, 0))
        left = ahead[:, ::-1] * (-1, 1)
        offset = (left * starts).sum(1)[:, None]
        aside, next_aside = left @ self.at.T - offset, left @ self.onward.T - offset
        straddles = (aside > 0) != (next_aside > 0)
        leg, corner = np.divmod(np.flatnonzero(straddles | (np.abs(aside) < self.keep)), len(self.at))
        here, there = aside[leg, corner], next_aside[leg, corner]
        x, y, origin = ahead[:, 0][leg], ahead[:, 1][leg], (ahead * starts).sum(1)[leg]
        along, next_along = (
            each[:, 0][corner] * x + each[:, 1][corner] * y - origin for each in (self.at, self.onward)
        )
        share = np.divide(here, here - there, out=np.full(len(leg), np.nan), where=straddles[leg, corner])
        return leg, corner, along, here, along + (next_along - along) * share, length[leg]


def _off_side(x: Floats, y: Floats, dx: Floats, dy: Floats) -> Floats:
    """From points to sides that start at the origin."""
    share = ((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, GRAZE**2)).clip(0, 1)
    return np.asarray(np.sqrt((x - share * dx) ** 2 + (y - share * dy) ** 2))


@lru_cache(maxsize=16384)
def _corners(obstacle: Obstacle) -> Floats:
    shape, zone = obstacle
    if not isinstance(shape, Footprint):
        return _rows_of(area(shape).core, zone)
    base, x, y, facing = shape
    if base.shape is Shape.ROUND:
        return np.array([(x, y, x, y, 0, math.tau, base.outer_radius + zone)])
    # The sides are tangents to an oval, and for a rectangle the same sum gives its corners.
    sides = 4 if base.shape is Shape.RECTANGLE else _OVAL_SIDES
    angles = (np.arange(sides) + 0.5) * math.tau / sides
    rim = np.column_stack((base.width * np.cos(angles), base.depth * np.sin(angles))) / 2 / math.cos(math.pi / sides)
    sin, cos = math.sin(math.radians(facing)), math.cos(math.radians(facing))
    return _rows(rim @ np.array([(cos, sin), (-sin, cos)]) + (x, y), zone)


def _rows_of(ground: Geometry, zone: float = 0.0) -> Floats:
    solid = shapely.orient_polygons(
        shapely.remove_repeated_points(shapely.buffer(ground, GRAZE / 10, join_style="mitre"))
    )
    rings = shapely.get_rings(shapely.get_parts(solid))
    return np.concatenate([np.zeros((0, 7)), *(_rows(shapely.get_coordinates(ring)[:-1], zone) for ring in rings)])


def _rows(at: Floats, zone: float) -> Floats:
    onward = np.concatenate((at[1:], at[:1]))
    normals = np.arctan2(at[:, 0] - onward[:, 0], onward[:, 1] - at[:, 1])
    before = np.concatenate((normals[-1:], normals[:-1]))
    turn = (normals - before + math.pi) % math.tau - math.pi
    return np.column_stack((at, onward, before, turn, np.full(len(at), zone)))
