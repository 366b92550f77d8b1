"""Where everything stands, small enough to keep many of: for plans and for finished turns."""

from typing import NamedTuple

import attrs

from threeway_board._model.army import Status
from threeway_board._model.limits import Coordinate, Count


class Stood(NamedTuple):
    model: int
    x: Coordinate
    y: Coordinate
    facing: float


class Posting(NamedTuple):
    unit: int
    status: Status
    files: Count
    joined: int | None


@attrs.frozen
class Layout:
    models: tuple[Stood, ...] = ()
    units: tuple[Posting, ...] = ()
