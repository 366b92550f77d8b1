"""Find the tags in a picture, and every black-and-white edge within each, to a fraction of a pixel.

OpenCV's own corners shrink a tag by up to 2%, because white bleeds into black, and that would stretch every distance.
Inner edges face both ways, so from them the bleeding can be told apart from the size.
"""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from threeway_board._geometry.on_demand import Floats
from threeway_board._vision.kit import CELLS, DICTIONARY, EDGE, LOOSE, white_cells

Pixels = NDArray[np.uint8]  # rows of RGB, or of grey
SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_ACROSS = np.linspace(-0.45, 0.45, 25) / CELLS
_ALONG = np.linspace(-0.1, 0.1, 5) / CELLS
_MOST_TAGS = 30


class Tag(NamedTuple):
    id: int
    corners: Floats  # pixels, clockwise from its own top left
    spots: Floats  # on its edges, with its side as the unit and its centre as the origin
    seen: Floats  # the pixel at which each was found
    whiter: Floats  # a unit vector in the picture, across the edge
    blur: float  # in pixels


@cache
def _edges(tag: int) -> tuple[Floats, Floats]:
    """Two spots on each edge between a black cell and a white one, and the way to the white."""
    white, spots, ways = np.pad(white_cells(tag), 1, constant_values=True).astype(int), [], []
    for axis, change in enumerate((np.diff(white, axis=1)[1:-1], np.diff(white, axis=0)[:, 1:-1].T)):
        for cell, line in zip(*np.nonzero(change), strict=True):
            for share in (0.35, 0.65):
                spots.append(np.roll((line, cell + share), axis) / CELLS - 0.5)
                ways.append(np.roll((change[cell, line], 0), axis))
    return np.array(spots), np.array(ways, dtype=float)


def _refined(grey: Pixels, tag: int, corners: Floats) -> Tag | None:
    (spots, ways), warp = (
        _edges(tag),
        cv2.getPerspectiveTransform(SQUARE.astype(np.float32), corners.astype(np.float32)),
    )

    def pixels(points: Floats) -> Floats:
        return np.asarray(cv2.perspectiveTransform(points.reshape(1, -1, 2), warp).reshape(points.shape), dtype=float)

    along = ways[:, ::-1] * (-1, 1)
    grid = spots[:, None, None] + ways[:, None, None] * _ACROSS[:, None] + along[:, None, None] * _ALONG[:, None, None]
    where = (pixels(grid) - 0.5).astype(np.float32).reshape(-1, len(_ACROSS), 2)
    profiles = cv2.remap(grey, where[..., 0], where[..., 1], cv2.INTER_LINEAR).reshape(grid.shape[:3]).mean(1)
    dark, light = profiles[:, :3].mean(1), profiles[:, -3:].mean(1)
    # A spear or a shadow may lie over some of them.
    clear = light - dark > 0.7 * max(float(np.median(light - dark)), 10)
    shares = np.clip((profiles - dark[:, None]) / np.maximum(light - dark, 1)[:, None], 0, 1)
    clear &= np.abs(np.diff(shares)).sum(1) < 1.6
    if clear.sum() < len(spots) / 2:
        return None
    step = _ACROSS[1] - _ACROSS[0]
    offsets = step * (0.5 - shares).sum(1)
    seen, tangents = pixels(spots + ways * offsets[:, None]), pixels(spots + along * 0.01) - pixels(spots)
    across = (pixels(spots + ways * 0.01) - pixels(spots)) * 100
    whiter = tangents[:, ::-1] * (1, -1) / np.hypot(*tangents.T)[:, None]
    # For a Gaussian blur this sum is its deviation over the root of pi.
    blur = np.median(((shares * (1 - shares)).sum(1) * step * np.hypot(*across.T))[clear]) * np.sqrt(np.pi)
    return Tag(tag, corners, spots[clear], seen[clear], whiter[clear], float(blur))


def find_tags(grey: Pixels) -> list[Tag]:
    settings = cv2.aruco.DetectorParameters()
    settings.minMarkerPerimeterRate = 0.02
    found: list[Tag] = []
    # A blurred or very large tag shows only in a smaller copy.
    for shrunk in (1, 4):
        smaller = (
            grey if shrunk == 1 else cv2.resize(grey, None, fx=1 / shrunk, fy=1 / shrunk, interpolation=cv2.INTER_AREA)
        )
        outlines, ids, _ = cv2.aruco.ArucoDetector(DICTIONARY, settings).detectMarkers(smaller)
        for outline, number in zip(outlines, () if ids is None else map(int, ids.ravel()), strict=True):
            corners = (outline.reshape(4, 2).astype(float) + 0.5) * shrunk
            known = any(np.hypot(*(tag.corners - corners).mean(0)) < 10 * shrunk for tag in found)
            if not known and (number in LOOSE or number in EDGE) and (tag := _refined(grey, number, corners)):
                found.append(tag)
        if min(grey.shape) < 200:
            break
    return sorted(found, key=lambda tag: tag.id)[:_MOST_TAGS]
