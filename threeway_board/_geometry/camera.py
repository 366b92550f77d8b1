"""A camera above the table, and how far off a measurement made through it may be.

Places are x, y and height, in inches. Pixels count from the picture's corner.
"""

import math
from collections.abc import Callable, Sequence
from functools import cached_property

import attrs

from threeway_board._geometry.base import Point
from threeway_board._geometry.on_demand import Floats, np

# The unknowns: a turn (3), the place (3), the focal length's logarithm, the lens's centre (2) and its bend (3).
UNKNOWNS = 12
TURN, PLACE, FOCAL, CENTRE, BEND = slice(0, 3), slice(3, 6), 6, slice(7, 9), slice(9, 12)
_WIDEST = 1.3  # the square of a radius beyond the picture's corner, past which the bend means nothing
_STEP = 1e-5


def rotation(turn: Floats) -> Floats:
    angle = math.sqrt(turn @ turn) or 1e-12
    x, y, z = turn / angle
    cross = np.array([(0, -z, y), (z, 0, -x), (-y, x, 0)])
    return np.asarray(np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross)


def _stretch(figures: Floats, ideal: Floats) -> Floats:
    """Radii are in halves of the picture's diagonal."""
    squared, (first, second, third) = np.minimum((ideal * ideal).sum(-1, keepdims=True), _WIDEST), figures[BEND]
    return np.asarray(1 + squared * (first + squared * (second + squared * third)))


def project(figures: Floats, size: tuple[int, int], places: Floats) -> Floats:
    seen = ((places - figures[PLACE]) * (1, 1, -1)) @ rotation(figures[TURN]).T
    ideal = math.exp(figures[FOCAL]) * seen[..., :2] / np.maximum(seen[..., 2:], 1e-3)
    return np.asarray((ideal * _stretch(figures, ideal) + figures[CENTRE]) * math.hypot(*size) / 2 + np.divide(size, 2))


def cast(figures: Floats, size: tuple[int, int], pixels: Floats, heights: Floats | float = 0.0) -> Floats:
    """Where the rays through those pixels come down to those heights. NaN for one above the horizon."""
    ideal = bent = (pixels - np.divide(size, 2)) / (math.hypot(*size) / 2) - figures[CENTRE]
    for _ in range(12):
        ideal = bent / _stretch(figures, ideal)
    rays = np.column_stack((ideal, np.full(len(ideal), math.exp(figures[FOCAL])))) @ rotation(figures[TURN])
    down = np.where(rays[:, 2] > 1e-3, rays[:, 2], np.nan)
    return np.asarray(figures[PLACE][:2] + rays[:, :2] * ((figures[PLACE][2] - heights) / down)[:, None])


@attrs.frozen
class Camera:
    size: tuple[int, int]
    figures: tuple[float, ...]
    covariance: tuple[float, ...]  # row by row
    blur: float  # in pixels
    placed: bool  # its places are the table's own; otherwise only distances mean anything

    @cached_property
    def _figures(self) -> Floats:
        return np.array(self.figures)

    @property
    def above(self) -> Point:
        return Point(*self.figures[PLACE][:2])

    @property
    def height(self) -> float:
        return self.figures[PLACE][2]

    def to_pixels(self, inches: Floats) -> Floats:
        """For an array of points on the table, of any shape."""
        return project(self._figures, self.size, np.concatenate((inches, np.zeros_like(inches[..., :1])), -1))

    def to_table(self, pixel: Point) -> Point:
        (point,) = cast(self._figures, self.size, np.array([pixel], dtype=float))
        if np.isnan(point).any() or not self.sees(Point(*point)):
            raise ValueError("the point is outside the picture, or above the table's horizon")
        return Point(*point.tolist())

    def sees(self, point: Point) -> bool:
        pixel = self.to_pixels(np.array(point, dtype=float))
        return bool(((pixel > -1) & (pixel < np.add(self.size, 1))).all())

    def seen_at(self, point: Point, height: float) -> Point:
        """Where on the table something at that height seems to be."""
        return self._towards(point, self.height / (self.height - height))

    def really_at(self, seen: Point, height: float) -> Point:
        return self._towards(seen, (self.height - height) / self.height)

    def _towards(self, point: Point, share: float) -> Point:
        return self.above.shifted((point.x - self.above.x) * share, (point.y - self.above.y) * share)

    def slant(self, point: Point) -> float:
        """How far something there seems to move for each inch that it is raised."""
        return math.dist(point, self.above) / self.height

    def pixel_at(self, point: Point) -> float:
        """In inches, the longer way."""
        origin, *steps = self.to_pixels(np.add(point, [(0, 0), (0.01, 0), (0, 0.01)]))
        return float(0.01 / max(np.linalg.svd(np.array(steps) - origin, compute_uv=False).min(), 1e-9))

    def spread(self, points: Sequence[Point], result: Callable[[Floats], Floats]) -> float:
        """The standard deviation, in the worst direction, of something worked out from points."""
        pixels = self.to_pixels(np.array(points, dtype=float))
        plain = result(cast(self._figures, self.size, pixels))
        nudged = (result(cast(self._figures + nudge, self.size, pixels)) for nudge in np.eye(UNKNOWNS) * _STEP)
        slopes = np.nan_to_num(np.stack([each - plain for each in nudged], -1) / _STEP, nan=1e3)
        variance = slopes @ np.reshape(self.covariance, (UNKNOWNS, UNKNOWNS)) @ slopes.T
        return math.sqrt(max(0.0, np.linalg.eigvalsh(variance).max()))

    def spread_at(self, point: Point) -> float:
        return self.spread([point], lambda found: found[0])

    def spread_between(self, a: Point, b: Point) -> float:
        length = math.dist(a, b)
        way = np.array([np.subtract(b, a) / length]) if length else np.eye(2)
        return self.spread([a, b], lambda found: way @ (found[1] - found[0]))
