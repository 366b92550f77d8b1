"""How the program knows where things are on the real table, and what was ruled."""

import zlib
from enum import StrEnum

import attrs

from threeway_board._geometry.base import Footprint, Point
from threeway_board._geometry.photo import Marks
from threeway_board._geometry.table import Box
from threeway_board._model.limits import Count, Inches, Seat


class Entry(StrEnum):
    """How a position was entered, in words that follow a model's name."""

    EXACT = "exact"
    ROUGH = "roughly placed"
    TAPED = "taped"
    PHOTO = "photographed"
    STATED = "stated"  # with its own uncertainty, in a sheet or by hand


@attrs.frozen
class Precision:
    real_table: bool = False  # otherwise the game is played on the screen, where positions are exact
    rough: Inches = 1.0
    tape: Inches = 0.125  # for each reading
    photo: Inches = 0.1  # for finding a base's centre, on top of the picture's own


@attrs.frozen
class Photo:
    marks: Marks
    covers: Box
    turn: Count
    jpeg: bytes = attrs.field(repr=False)  # straightened, so that it lies square under the board

    @property
    def checksum(self) -> int:
        return zlib.crc32(self.jpeg)


@attrs.frozen
class Party:
    """One end of a ruling, as it stood at the time."""

    name: str
    evidence: str
    player: Seat | None
    bases: tuple[Footprint, ...]


@attrs.frozen
class Ruling:
    turn: Count
    parties: tuple[Party, Party]
    line: tuple[Point, Point]
    distance: float
    overlap: bool
    uncertainty: float
    range: Inches
    photo: int | None = None  # the checksum of the photo that was under the board
    agreed_in: bool | None = None
    agreed_by: str = ""
