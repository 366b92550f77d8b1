"""A scenario's numbers and house rules. The field names are the keys of a scenario file."""

from enum import StrEnum
from typing import Annotated, Literal

import attrs
from msgspec import Meta

from threeway_board._geometry.base import Base
from threeway_board._geometry.table import Table
from threeway_board._model.compass import Compass
from threeway_board._model.limits import Count, Inches


class Rules(StrEnum):
    THREE_ARMIES = "three-armies"
    TREASURES = "treasures"


class Layer(StrEnum):
    GRID = "grid"
    SECTORS = "sectors"
    OBJECTIVE = "objective"
    TREASURES = "treasures"
    NAMES = "names"
    PHOTO = "photo"


class Chooser(StrEnum):
    NOBODY = "nobody"
    NEXT = "next"
    PREVIOUS = "previous"
    OWNER = "owner"


@attrs.frozen
class ArrivalResult:
    chooser: Chooser
    edges: tuple[Compass, ...]

    def __attrs_post_init__(self) -> None:
        if (self.chooser is Chooser.NOBODY) == bool(self.edges):
            raise ValueError('a result has edges unless its chooser is "nobody"')


@attrs.frozen
class Arrivals:
    corner_gap: Inches
    control_zone: Inches
    chart: Annotated[tuple[ArrivalResult, ...], Meta(min_length=6, max_length=6)]


@attrs.frozen
class Battle:
    objective_range: Inches
    points_for_most: Count
    points_for_any: Count
    points_per_kill: Count
    points_per_leader: Count
    ends_on: Annotated[int, Meta(ge=1, le=6)]


@attrs.frozen
class Race:
    turns: Annotated[int, Meta(ge=1, le=99)]
    ability_to_move: Count
    ability_to_march: Count
    dwarf_movement_bonus: Inches
    largest_pool: Count
    points_per_treasure: Count
    points_for_general: Count
    points_for_battle_standard: Count
    points_for_standard: Count


@attrs.frozen
class HouseRules:
    """Points the scenarios leave open."""

    most_and_any_add_up: bool
    tie_for_most: Literal["nobody", "all"]
    leader_is_also_a_kill: bool
    broken_at: Literal["more-than-half", "half"]
    first_end_roll: Literal["same-turn", "next-turn"]
    might: Literal["up-or-down", "up-only"]
    followers_enter_within: Inches
    pick_order: Literal["ABCABC", "ABCCBA"]
    half_strength: Literal["half-or-fewer", "fewer-than-half"]
    gap_from_enemies: Inches
    gap_from_borders: Inches
    reserves_enter: Literal["own-edge", "any-edge"]
    lead_to_win: Count
    treasure_marker: Base


@attrs.frozen
class Scenario:
    """Holds the numbers of both games, because either can show the other's layers."""

    name: str
    credit: str
    rules: Rules
    layers: tuple[Layer, ...]
    table: Table
    arrivals: Arrivals
    battle: Battle
    race: Race
    house_rules: HouseRules

    def __attrs_post_init__(self) -> None:
        if 2 * self.arrivals.corner_gap > min(self.table.width, self.table.depth):
            raise ValueError("arrivals.corner_gap leaves nothing of the table's short edges")
