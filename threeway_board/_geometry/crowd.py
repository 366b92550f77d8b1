"""Questions about many bases at once. Bounding circles settle most of them without shapely."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from threeway_board._geometry.base import Footprint, Point
from threeway_board._geometry.outline import covers, distance, gap, outline_of, overlap
from threeway_board._geometry.tolerance import TOLERANCE, within

# Bounds memory when thousands of bases are stacked on one spot.
_BATCH = 300
# Bounding circles only ever rule things out, so they are given this much benefit of the doubt.
_ROUGHLY = 1e-3


def _circles(footprints: Sequence[Footprint]) -> NDArray[np.float64]:
    """Rows of x, y, outer radius and inner radius."""
    flat = [value for base, x, y, _ in footprints for value in (x, y, base.outer_radius, base.inner_radius)]
    return np.array(flat, dtype=float).reshape(-1, 4).T


def overlapping(footprints: Sequence[Footprint]) -> set[int]:
    """The indexes of the bases that overlap another."""
    if not footprints:
        return set()
    x, y, outer, inner = _circles(footprints)
    by_x, span = x.argsort(), outer + outer.max()
    first, last = x[by_x].searchsorted(x - span), x[by_x].searchsorted(x + span)
    flagged = np.zeros(len(footprints), dtype=bool)
    for start in range(0, len(footprints), _BATCH):
        # Each base is paired with those in its own strip of the table, which is quicker than building a tree.
        batch = start + np.flatnonzero(~flagged[start : start + _BATCH])
        counts = last[batch] - first[batch]
        a = np.repeat(batch, counts)
        b = by_x[np.arange(len(a)) + np.repeat(first[batch] - counts.cumsum() + counts, counts)]
        level = np.abs(y[a] - y[b]) < span[a]
        a, b = a[level], b[level]
        apart = np.hypot(x[a] - x[b], y[a] - y[b])
        sure = (a != b) & (apart + TOLERANCE < inner[a] + inner[b])
        flagged[a[sure]] = flagged[b[sure]] = True
        unsure = (a != b) & (apart + TOLERANCE < outer[a] + outer[b]) & ~flagged[a]
        for i, j in zip(a[unsure].tolist(), b[unsure].tolist(), strict=True):
            if not flagged[i] and _overlap(footprints[min(i, j)], footprints[max(i, j)]):
                flagged[i] = flagged[j] = True
    return set(np.flatnonzero(flagged).tolist())


@lru_cache(maxsize=8192)
def _overlap(a: Footprint, b: Footprint) -> bool:
    return overlap(outline_of(a), outline_of(b))


def may_reach(footprint: Footprint, point: Point, reach: float) -> bool:
    """False only when the base is surely farther than `reach` from the point."""
    base, x, y, _ = footprint
    return math.hypot(x - point[0], y - point[1]) - base.outer_radius < reach + _ROUGHLY


def under(footprints: Sequence[Footprint], point: Point, slack: float) -> int | None:
    """The index of the base under the point, or failing that one within `slack` of it."""
    near = [i for i, footprint in enumerate(footprints) if may_reach(footprint, point, slack)]
    for allowed in (0.0, slack):
        hits = [i for i in near if covers(outline_of(footprints[i]), point, allowed)]
        if hits:
            return min(hits, key=lambda i: math.dist(footprints[i].centre, point))
    return None


def _near_pairs(these: Sequence[Footprint], those: Sequence[Footprint], reach: float) -> list[tuple[float, int, int]]:
    """The least their gap could be and the two indexes, for every pair that may be within `reach`."""
    if not these or not those:
        return []
    ours, theirs = _circles(these), _circles(those)
    span = ours[2].max() + theirs[2] + reach + _ROUGHLY
    low, high = ours[:2].min(1)[:, None] - span, ours[:2].max(1)[:, None] + span
    beside = np.flatnonzero(((low < theirs[:2]) & (theirs[:2] < high)).all(0))
    x, y, radius, _ = theirs[:, beside]
    at_least = np.sqrt((ours[0, :, None] - x) ** 2 + (ours[1, :, None] - y) ** 2) - ours[2, :, None] - radius
    i, j = np.nonzero(at_least <= reach + _ROUGHLY)
    return sorted(zip(at_least[i, j].tolist(), i.tolist(), beside[j].tolist(), strict=True))


def touching(these: Sequence[Footprint], those: Sequence[Footprint]) -> list[int]:
    """The indexes of those that are in contact with any of these."""
    pairs = _near_pairs(these, those, 0)
    return sorted({j for _, i, j in pairs if within(distance(outline_of(these[i]), outline_of(those[j])), 0)})


def step_to_contact(moving: Sequence[Footprint], others: Sequence[Footprint], reach: float) -> Point | None:
    """The shift that brings `moving` into contact with the nearest other base within `reach`."""
    best, pair = math.inf, None
    for at_least, i, j in _near_pairs(moving, others, reach):
        if at_least > best or best == 0:
            break
        a, b = outline_of(moving[i]), outline_of(others[j])
        if (apart := distance(a, b)) < best:
            best, pair = apart, (a, b)
    if pair is None or not within(best, reach):
        return None
    line = gap([pair[0]], [pair[1]])
    return None if line.overlap else Point(line.end.x - line.start.x, line.end.y - line.start.y)
