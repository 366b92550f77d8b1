"""Where everything stands, small enough to keep many of."""

from typing import NamedTuple

import attrs

from threeway_board._model.army import Status


class Stood(NamedTuple):
    model: int
    x: float
    y: float
    facing: float


class Posting(NamedTuple):
    unit: int
    status: Status
    files: int
    joined: int | None


@attrs.frozen
class Layout:
    models: tuple[Stood, ...] = ()
    units: tuple[Posting, ...] = ()
