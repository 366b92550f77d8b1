"""The marks file of the `photo` command."""

from pathlib import Path
from typing import Annotated

import attrs
import msgspec

from threeway_board._geometry.base import Point
from threeway_board._model.errors import BadInput, reading
from threeway_board._model.limits import MOST_MODELS, Inches
from threeway_board._storage.files import decode, read_bytes


@attrs.frozen
class MarksFile:
    table: tuple[Inches, Inches]
    corners: tuple[Point, ...]
    edge_points: Annotated[tuple[Point, ...], msgspec.Meta(max_length=1000)] | None = ()
    pairs: Annotated[tuple[tuple[Point, Point], ...], msgspec.Meta(max_length=MOST_MODELS)] = ()


def load_marks(path: Path) -> MarksFile:
    with reading(path):
        try:
            return msgspec.json.decode(decode(read_bytes(path)), type=MarksFile)
        except (msgspec.DecodeError, RecursionError) as error:
            raise BadInput(str(error)) from None
