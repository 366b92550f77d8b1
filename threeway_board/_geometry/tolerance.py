"""The one place that decides "within", for the window, the score and the commands."""

from enum import StrEnum

# Far above float noise on a table-sized number, far below anything a tape can show.
TOLERANCE = 1e-9


class Verdict(StrEnum):
    IN = "in"
    OUT = "out"
    TOO_CLOSE = "too-close"


def within(distance: float, limit: float) -> bool:
    """Exactly the limit counts."""
    return distance <= limit + TOLERANCE


def judge(distance: float, limit: float, uncertainty: float = 0.0) -> Verdict:
    if not within(uncertainty, abs(distance - limit)):
        return Verdict.TOO_CLOSE
    return Verdict.IN if within(distance, limit) else Verdict.OUT
