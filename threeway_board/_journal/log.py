"""The journal as lines to read."""

from collections.abc import Iterator
from typing import NamedTuple

from threeway_board._journal.journal import Correction, Journal


class Line(NamedTuple):
    turn: int
    text: str
    position: int | None  # of its entry; None for a correction
    number: int | None = None
    minor: bool = False
    lapsed: bool = False
    correction: Correction | None = None


def log_of(journal: Journal) -> Iterator[Line]:
    """Oldest first. A correction stands where it was made, and the entry that it changed where that happened."""
    waiting = list(reversed(journal.corrections))
    inserted = {each.number for each in waiting if each.was is None}
    for position, entry in enumerate(journal.entries):
        while waiting and waiting[-1].number < entry.number and entry.number not in inserted:
            yield _line_of(waiting.pop())
        yield Line(entry.turn, entry.signed(journal.game), position, entry.number, entry.minor, bool(entry.lapsed))
    yield from map(_line_of, reversed(waiting))


def _line_of(correction: Correction) -> Line:
    return Line(correction.turn, correction.text, None, correction=correction)
