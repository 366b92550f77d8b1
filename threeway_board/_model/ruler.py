"""The things a distance is measured between."""

from enum import StrEnum

import attrs

from threeway_board._geometry.base import Point
from threeway_board._model.limits import Inches


class Kind(StrEnum):
    MODEL = "model"
    UNIT = "unit"
    OBJECTIVE = "objective"
    TREASURE = "treasure"
    EDGE = "edge"
    POINT = "point"


@attrs.frozen
class End:
    kind: Kind
    which: int = 0  # a model's or unit's id, a treasure's index, or an edge's quarter turns from the top
    point: Point = attrs.Factory(lambda: Point(0.0, 0.0))
    uncertainty: Inches = 0.0  # of a point read from a photograph


@attrs.frozen
class Ruler:
    start: End
    end: End
    range: Inches | None = None
