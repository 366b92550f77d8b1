"""From a photograph with tags in it to a straightened one, with advice on retaking it if it needs that."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from threeway_board._geometry.base import Point
from threeway_board._geometry.camera import cast
from threeway_board._geometry.table import Box, Table, box_around
from threeway_board._model.errors import BadInput
from threeway_board._model.evidence import Photo
from threeway_board._model.words import counted
from threeway_board._vision.fitting import UNEVEN, Fit, Printing, fit
from threeway_board._vision.kit import BAR_MM
from threeway_board._vision.straightening import straightened
from threeway_board._vision.tags import Pixels, find_tags

NO_TAGS = (
    "No tags were found. Lay six round the dispute, clear of the models, and take it again from above, holding still. "
    "A mirrored picture will not do."
)
_ENOUGH_TAGS, _SMALL = 4, 1000  # tags; pixels
_STEEP = 40  # degrees from straight down
_BLURRED = 2.5  # pixels
_BEYOND_THE_TAGS = 12.0  # inches that are kept
_UNMEASURED = 0.015  # the spread of a print's scale: "fit to page" usually costs 3%


class Shot(NamedTuple):
    """A photograph as it was taken, turned upright."""

    pixels: Pixels  # of a very large one, fewer
    size: tuple[int, int]  # in full
    focal_mm: float | None = None  # as for 35 mm film


def printing_of(bar_mm: float | None) -> Printing:
    return Printing(spread=_UNMEASURED) if bar_mm is None else Printing(bar_mm / BAR_MM)


def _advice(found: Fit, middle: Point) -> Iterator[str]:
    if max(found.camera.size) < _SMALL:
        yield "The picture is very small. Send it at its full size."
    if len(found.tags) < _ENOUGH_TAGS:
        count = counted(len(found.tags), "tag was", "tags were")
        yield f"Only {count} found. Lay six round the dispute, clear of the models, for a narrower ±."
    if (degrees := math.degrees(math.atan(found.camera.slant(middle)))) > _STEEP:
        yield f"It was taken {degrees:.0f}° from straight down, so figures hide their bases. Take it from above."
    if found.camera.blur > _BLURRED:
        yield "It is blurred. Tap a tag to focus, hold still, and take it again in more light."
    if found.left_out is not None:
        yield f"Tag {found.left_out} disagrees with the rest, and is left out. Lay it flat, on the table itself."
    if found.unevenness >= UNEVEN:
        yield "The tags disagree, which widens the ±. Glue them to card, lay them flat on the table, and take it again."
    if found.astray:
        yield "The edge tags are not where their labels say, so this gives distances only. Check the table's size too."


def _kept(found: Fit, table: Table) -> tuple[Box, Point]:
    """What is in the picture and near the tags, and the middle of the tags."""
    camera, shares = found.camera, np.mgrid[0:1:25j, 0:1:25j].reshape(2, -1).T
    tags = box_around(
        cast(np.array(camera.figures), camera.size, np.concatenate([t.corners for t in found.tags])).tolist()
    )
    limit = table.box.grown(1) if camera.placed else tags.grown(_BEYOND_THE_TAGS)
    seen = cast(np.array(camera.figures), camera.size, shares * camera.size)
    inside = (limit.nearest_to(Point(*each)) for each in seen[np.isfinite(seen).all(1)].tolist())
    return box_around([*inside, *map(limit.nearest_to, tags.corners)]), tags.centre


def survey(shot: Shot, printing: Printing, table: Table, turn: int) -> Photo | None:
    """None if it has no tags."""
    if not (tags := find_tags(np.asarray(cv2.cvtColor(shot.pixels, cv2.COLOR_RGB2GRAY), dtype=np.uint8))):
        return None
    try:
        with np.errstate(all="ignore"):
            found = fit(tags, (shot.pixels.shape[1], shot.pixels.shape[0]), shot.focal_mm, printing, table)
            kept, middle = _kept(found, table)
    except (ValueError, OverflowError, cv2.error):
        raise BadInput(
            "The tags do not seem to lie on one table. Lay them flat, and take it again from above."
        ) from None
    covers, jpeg = straightened(
        shot.pixels, found.camera.to_pixels, kept, min(120, 1.3 / found.camera.pixel_at(middle))
    )
    return Photo(
        None, covers, turn, jpeg, found.camera, tuple(tag.id for tag in found.tags), tuple(_advice(found, middle))
    )
