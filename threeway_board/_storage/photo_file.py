"""Photographs. The imaging libraries are slow to load, so only code that has a photo imports this."""

import io
import warnings
from pathlib import Path

import cv2
import numpy as np
import pi_heif
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from threeway_board._geometry.photo import Calibration
from threeway_board._model.errors import BadInput, reading
from threeway_board._model.evidence import Jpeg, Photo
from threeway_board._model.limits import MOST_PIXELS
from threeway_board._storage.files import read_bytes

Pixels = NDArray[np.uint8]  # rows of RGB

_MOST_PHOTO_BYTES = 400 * 2**20
_FORMATS = ["JPEG", "PNG", "WEBP", "HEIF"]
_MARGIN = 1.0  # inches kept around the marked rectangle
_LONGEST_SIDE = 3600  # pixels of the straightened picture: 50 to the inch for a whole table
_GRID = 12  # pixels between the points that are mapped exactly; the lens bends too gently to matter between

pi_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # the program has its own limit


def load_pixels(path: Path) -> Pixels:
    with reading(path):
        return decode_pixels(read_bytes(path, _MOST_PHOTO_BYTES))


def decode_pixels(data: bytes) -> Pixels:
    """Turned upright as its EXIF says."""
    try:
        with warnings.catch_warnings(), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            warnings.simplefilter("ignore")  # about odd metadata
            if image.width * image.height > MOST_PIXELS:
                raise BadInput(f"{image.width} x {image.height} is past the limit of {MOST_PIXELS // 10**6} megapixels")
            ImageOps.exif_transpose(image, in_place=True)
            return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    except UnidentifiedImageError:
        raise BadInput("not a JPEG, PNG, WebP or HEIC picture") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise BadInput(f"the picture is damaged or cut short ({error})") from None


def straighten(pixels: Pixels, calibration: Calibration, turn: int) -> Photo:
    covers = calibration.marks.rectangle.grown(_MARGIN)
    inches = covers.right - covers.left, covers.bottom - covers.top
    columns, rows = (max(2, round(_LONGEST_SIDE * side / max(inches) / _GRID)) for side in inches)
    # One point beyond each border as well, so that enlarging the grid interpolates right up to it.
    xs = covers.left + (np.arange(-1, columns + 1) + 0.5) * inches[0] / columns
    ys = covers.top + (np.arange(-1, rows + 1) + 0.5) * inches[1] / rows
    # Marks count from a pixel's corner and OpenCV from its centre.
    coarse = (calibration.to_pixels(np.stack(np.meshgrid(xs, ys), axis=-1)) - 0.5).astype(np.float32)
    sources = cv2.resize(coarse, None, fx=_GRID, fy=_GRID, interpolation=cv2.INTER_LINEAR)[_GRID:-_GRID, _GRID:-_GRID]
    flat = cv2.remap(pixels, sources[..., 0], sources[..., 1], cv2.INTER_LINEAR)
    jpeg = io.BytesIO()
    Image.fromarray(flat).save(jpeg, "JPEG", quality=85)
    return Photo(calibration.marks, covers, turn, Jpeg(jpeg.getvalue()))
