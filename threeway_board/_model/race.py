"""What Race for the Treasures adds to a game."""

import attrs

from threeway_board._geometry.base import Point
from threeway_board._model.layout import Layout
from threeway_board._model.limits import Count, Die, Inches, Seat


@attrs.frozen
class Treasure:
    moved: bool = False  # until then it lies where the sectors meet
    lies_at: Point | None = None  # None if it was left by a unit with no position
    uncertainty: Inches = 0.0
    carrier: int | None = None
    captured_by: Seat | None = None


@attrs.frozen
class Pool:
    power: Count = 0
    dispel: Count = 0


@attrs.frozen
class ManualLine:
    player: Seat
    label: str
    points: int
    turn: Count


@attrs.frozen
class Plan:
    name: str
    owners: tuple[Seat | None, ...]
    layout: Layout


@attrs.frozen
class RaceState:
    treasures: tuple[Treasure, Treasure] = (Treasure(), Treasure())
    playing: Seat = 0  # a place in the order of play
    winds: tuple[Die, ...] = ()  # this turn's magic roll, as far as it has been made
    pools: tuple[Pool, Pool, Pool] = (Pool(), Pool(), Pool())
    manual_lines: tuple[ManualLine, ...] = ()
    surprise: str = ""  # the players' own reminder of their rulebook
    plans: tuple[Plan, ...] = ()
