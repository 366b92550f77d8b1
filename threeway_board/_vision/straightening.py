"""Turn a photograph into a view from straight above, and read one back."""

from collections.abc import Callable
from functools import lru_cache

import cv2
import numpy as np

from threeway_board._geometry.on_demand import Floats
from threeway_board._geometry.photo import Calibration
from threeway_board._geometry.table import Box
from threeway_board._model.errors import BadInput
from threeway_board._model.evidence import Jpeg, Photo
from threeway_board._vision.matching import Flat
from threeway_board._vision.tags import Pixels

_MARGIN = 1.0  # inches kept around a marked rectangle
_LONGEST_SIDE, _FINEST = 3600, 120  # pixels, and pixels to the inch: a whole table gets 50
_GRID = 12  # pixels between the points that are mapped exactly; the lens bends too gently to matter between


def straightened(
    pixels: Pixels, to_pixels: Callable[[Floats], Floats], wanted: Box, finest: float = _FINEST
) -> tuple[Box, Jpeg]:
    """Also what it covers, which is a hair more than was wanted. It is encoded afresh, so no GPS data comes with it."""
    inches = wanted.right - wanted.left, wanted.bottom - wanted.top
    step = _GRID / min(_LONGEST_SIDE / max(inches), finest)
    columns, rows = (max(2, int(np.ceil(side / step))) for side in inches)
    # One point beyond each border as well, so that enlarging the grid interpolates right up to it.
    xs, ys = (
        start + (np.arange(-1, count + 1) + 0.5) * step for start, count in ((wanted.left, columns), (wanted.top, rows))
    )
    # Marks count from a pixel's corner and OpenCV from its centre.
    coarse = (to_pixels(np.stack(np.meshgrid(xs, ys), axis=-1)) - 0.5).astype(np.float32)
    across, down = (cv2.resize(coarse[..., axis], None, fx=_GRID, fy=_GRID) for axis in (0, 1))
    flat = cv2.remap(pixels, across, down, cv2.INTER_LINEAR)[_GRID:-_GRID, _GRID:-_GRID]
    _, jpeg = cv2.imencode(".jpg", cv2.cvtColor(flat, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, 90])
    return Box(wanted.left, wanted.top, wanted.left + columns * step, wanted.top + rows * step), Jpeg(jpeg.tobytes())


def straighten_by_marks(pixels: Pixels, calibration: Calibration, turn: int) -> Photo:
    covers, jpeg = straightened(pixels, calibration.to_pixels, calibration.marks.rectangle.grown(_MARGIN))
    return Photo(calibration.marks, covers, turn, jpeg)


@lru_cache(maxsize=2)
def decoded(jpeg: Jpeg) -> Pixels:
    if (pixels := cv2.imdecode(np.frombuffer(jpeg.data or b" ", np.uint8), cv2.IMREAD_COLOR)) is None:
        raise BadInput("That photograph is damaged.")
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB), dtype=np.uint8)


def flat_of(photo: Photo) -> Flat:
    assert photo.camera is not None
    return Flat(decoded(photo.jpeg), photo.covers, photo.camera)
