"""Models and the units they belong to."""

from enum import StrEnum
from functools import cached_property

import attrs

from threeway_board._geometry.base import Base, Footprint, Point
from threeway_board._model.evidence import Entry
from threeway_board._model.limits import Characteristic, Coordinate, Count, Inches, Seat


@attrs.frozen
class Place:
    x: Coordinate
    y: Coordinate
    facing: float = 0.0
    uncertainty: Inches = 0.0
    turn: Count = 0  # when it was entered
    entered: Entry = Entry.EXACT
    agreed_in_ring: bool | None = None  # by a ruling; it lapses when the model moves

    @property
    def point(self) -> Point:
        return Point(self.x, self.y)


@attrs.frozen
class Loss:
    killer: Seat | None  # None when nobody scores for it
    turn: Count = 0
    number: Count = 0  # its place among all the game's losses


@attrs.frozen
class Model:
    id: int
    unit: int
    player: Seat
    name: str
    base: Base = attrs.Factory(Base)
    place: Place | None = None
    loss: Loss | None = None  # a casualty keeps its place, so that a mistake can be put back
    leader: bool = False
    counts_as: Count = 1
    strength: Characteristic = 0  # 0 until the player gives it
    wounds: Characteristic = 1
    wounds_lost: Count = 0

    @property
    def wounds_left(self) -> int:
        """At least one: a model with none left is a casualty instead."""
        return max(1, self.wounds - self.wounds_lost)

    @property
    def on_board(self) -> bool:
        return self.place is not None and self.loss is None

    @property
    def at(self) -> Place:
        """The place of a model known to have one."""
        assert self.place is not None
        return self.place

    @property
    def footprint(self) -> Footprint:
        return self._footprint

    @cached_property  # the underscore keeps it out of saved games
    def _footprint(self) -> Footprint:
        place = self.at
        return Footprint(self.base, place.x, place.y, place.facing)


class Status(StrEnum):
    WAITING = "waiting"
    IN_PLAY = "in-play"  # on the real table, with or without positions on the board
    RESERVE = "reserve"
    GONE = "gone"  # it carried a treasure off


@attrs.frozen
class Unit:
    """A loose warband, whose first model is its captain, or a ranked block."""

    id: int
    player: Seat
    name: str
    status: Status = Status.WAITING
    move: Inches = 6.0
    files: Count = 0  # 0 for a loose warband
    might: Count = 0  # the captain's, at the start of the game
    might_spent: Count = 0
    last_tried: Count = 0  # the last turn in which it rolled to arrive
    points: Count = 0
    leadership: Characteristic = 0  # 0 until the player gives it
    character: bool = False  # or a monster or the like: it scores only when destroyed
    dwarves: bool = False
    standard: bool = False
    battle_standard: bool = False
    joined: int | None = None  # the unit that this character is with
    last_moved: Count = 0
    stopped_on: Count = 0  # the turn in which it picked up a treasure
    routed_by: Seat | None = None
    halved_for_good: Loss | None = None  # set only if models came back afterwards

    @property
    def might_left(self) -> int:
        return max(0, self.might - self.might_spent)

    @property
    def title(self) -> str:
        return self.name or "Loose models"
