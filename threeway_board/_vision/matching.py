"""Match a base's outline to the directions of the edges in a straightened picture.

Brightness is no guide: a rim may be darker or lighter than the table, or the same green. A base is also not flat. Seen
from the side, the near part of its foot shows and so does its top face, a little way off, and the figure leans over the
far side.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from threeway_board._geometry.base import MM_PER_INCH, Base, Point, Shape
from threeway_board._geometry.camera import Camera
from threeway_board._geometry.on_demand import Floats
from threeway_board._geometry.table import Box
from threeway_board._vision.tags import Pixels

Singles = NDArray[np.float32]
_THICK, _BEVEL = 3.2 / MM_PER_INCH, 1.0 / MM_PER_INCH
_FOOT, _FAR_SIDE = 1.2, 0.2  # their weights, against 1 for the near side of the top face
_HUE = 1.2
_COLOURS = np.array([(1 / 3, 1 / 3, 1 / 3), (_HUE, -_HUE, 0), (_HUE / 2, _HUE / 2, -_HUE)])


class Flat(NamedTuple):
    """A straightened picture."""

    pixels: Pixels
    covers: Box
    camera: Camera


class Grain(NamedTuple):
    """At each pixel of a patch, the cosine and sine of twice the direction of its edge, less where there is none."""

    values: Singles
    corner: Point  # of the patch, in inches
    per_inch: float

    def coarser(self, per_inch: float) -> "Grain":
        share = per_inch / self.per_inch
        if share >= 1:
            return self
        values = cv2.resize(self.values, None, fx=share, fy=share, interpolation=cv2.INTER_AREA)
        return Grain(np.asarray(values, dtype=np.float32), self.corner, per_inch)


def grain_of(flat: Flat, box: Box, per_inch: float) -> Grain:
    own = flat.pixels.shape[1] / (flat.covers.right - flat.covers.left)
    columns, rows = (round(inches * per_inch) for inches in (box.right - box.left, box.bottom - box.top))
    left, top = (box.left - flat.covers.left) * own, (box.top - flat.covers.top) * own
    finer = math.ceil(own / per_inch - 0.2)
    step = own / per_inch / finer
    warp = np.array([(step, 0, left + step / 2 - 0.5), (0, step, top + step / 2 - 0.5)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(
        flat.pixels, warp, (columns * finer, rows * finer), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    patch = cv2.resize(patch, (columns, rows), interpolation=cv2.INTER_AREA)
    # Logarithms make an edge in shadow as strong as one in light, and flock varies less in hue than in brightness.
    logs = cv2.GaussianBlur(cv2.log(patch.astype(np.float32) + 16), (0, 0), 1)
    mixed = cv2.transform(logs, _COLOURS)
    dx, dy = cv2.Scharr(mixed, -1, 1, 0), cv2.Scharr(mixed, -1, 0, 1)
    xx, yy, xy = (cv2.transform(a * b, np.ones((1, 3))) for a, b in ((dx, dx), (dy, dy), (dx, dy)))
    usual = np.median(xx[::3, ::3] + yy[::3, ::3]) * 0.6 + 1e-3
    values = np.dstack((xx - yy, 2 * xy)) / (xx + yy + usual)[..., None]
    return Grain(np.asarray(values, dtype=np.float32), Point(box.left, box.top), per_inch)


class Rim(NamedTuple):
    """Points at which an edge should show, from where the base's centre seems to be, and the grain expected at each."""

    offsets: Floats
    grain: Floats  # weighted so that a perfect match scores 1


@lru_cache(maxsize=64)
def _outline(base: Base) -> tuple[Floats, Floats]:
    """Points round it, and their outward normals."""
    a, b = base.width / 2, base.depth / 2
    if base.shape is Shape.RECTANGLE:
        spacing = max(0.02, (a + b) / 60)
        xs, ys = (np.linspace(-half + _BEVEL, half - _BEVEL, max(2, round(2 * half / spacing))) for half in (a, b))
        sides = [(np.column_stack((xs, np.full(len(xs), sign * b))), (0, sign)) for sign in (-1, 1)]
        sides += [(np.column_stack((np.full(len(ys), sign * a), ys)), (sign, 0)) for sign in (-1, 1)]
        return np.concatenate([at for at, _ in sides]), np.concatenate(
            [np.tile(way, (len(at), 1)) for at, way in sides]
        ) * 1.0
    angles = np.linspace(0, math.tau, min(300, round(160 * (a + b))), endpoint=False)
    normals = np.column_stack((b * np.cos(angles), a * np.sin(angles)))
    return np.column_stack((a * np.cos(angles), b * np.sin(angles))), normals / np.hypot(*normals.T)[:, None]


def rim_of(camera: Camera, base: Base, seen: Point, facing: float, height: float) -> Rim:
    sin, cos = math.sin(math.radians(facing)), math.cos(math.radians(facing))
    points, normals = (each @ np.array([(cos, sin), (-sin, cos)]) for each in _outline(base))
    lean = np.subtract(seen, camera.above) / camera.height
    near, raised = (camera.height / (camera.height - up) for up in (height, height + _THICK))
    top = (points - normals * _BEVEL) * raised + lean * camera.height * (raised / near - 1)
    outward = normals @ lean
    shows = np.clip((_BEVEL - outward * _THICK) / _BEVEL, 0, 1) * _FOOT
    weights = np.concatenate((shows, 1 - (1 - _FAR_SIDE) * np.clip(outward * 3, 0, 1)))
    x, y = np.concatenate((normals, normals)).T
    grain = np.column_stack((x * x - y * y, 2 * x * y)) * (weights / weights.sum())[:, None]
    return Rim(np.concatenate((points * near, top)), grain)


def scores_over(grain: Grain, rim: Rim, reach: int) -> Singles:
    """For a centre at each pixel that is at least `reach` from the patch's border."""
    at, side = rim.offsets * grain.per_inch + reach, 2 * reach + 1
    whole = np.floor(at).astype(int)
    share, template = at - whole, np.zeros((side * side, 2), dtype=np.float32)
    for step in ((0, 0), (0, 1), (1, 0), (1, 1)):
        cells, weights = (whole + step) @ (1, side), np.abs(1 - np.array(step) - share).prod(1)
        for channel in (0, 1):
            template[:, channel] += np.bincount(cells, weights * rim.grain[:, channel], side * side)
    return np.asarray(cv2.matchTemplate(grain.values, template.reshape(side, side, 2), cv2.TM_CCORR), dtype=np.float32)


def scores_at(grain: Grain, rim: Rim, centres: Floats) -> Floats:
    where = ((centres[:, None] + rim.offsets - grain.corner) * grain.per_inch - 0.5).astype(np.float32)
    return np.asarray((cv2.remap(grain.values, where[..., 0], where[..., 1], cv2.INTER_LINEAR) * rim.grain).sum((1, 2)))
