"""An army as a list builder describes it. None means that the export does not say."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

import attrs
from attrs import evolve

from threeway_board._geometry.base import Base


def plain(points: float) -> float:
    """210 rather than 210.0 or 209.99999."""
    return round(points) if round(points, 2) == round(points) else round(points, 2)


@attrs.frozen
class Profile:
    base: Base | None = None
    move: float | None = None
    might: int | None = None
    strength: int | None = None
    wounds: int | None = None
    leadership: int | None = None
    will: int | None = None
    fate: int | None = None
    mount_wounds: int | None = None


class Bulk(StrEnum):
    """What a model, or its mount, seems to be. It decides which everyday base and Move are offered."""

    USUAL = ""
    LARGE = "large model"
    MONSTER = "monster"
    CHARIOT = "chariot"
    MACHINE = "war machine"


@attrs.frozen
class Troop:
    """Models of one type within a unit."""

    name: str
    count: int = 1
    profile: Profile = attrs.Factory(Profile)
    leader: bool = False
    hero: bool = False
    mount: str | None = None  # empty if it has one with no name
    bulk: Bulk = Bulk.USUAL
    wargear: tuple[str, ...] = ()
    doubts: Mapping[str, str] = attrs.Factory(dict)  # why "count", "points" or a figure of the profile is not certain

    @property
    def is_hero(self) -> bool:
        return self.hero or self.profile.might is not None

    def doubting(self, figure: str, why: str) -> "Troop":
        return evolve(self, doubts={**self.doubts, figure: " ".join(filter(None, [self.doubts.get(figure), why]))})


@attrs.frozen
class ListedUnit:
    name: str
    troops: tuple[Troop, ...]  # a warband's captain comes first
    points: float | None = None  # some models cost half a point
    standard: bool = False
    battle_standard: bool = False
    skirmishers: bool = False
    flyers: bool = False

    @property
    def models(self) -> int:
        return sum(troop.count for troop in self.troops)

    @property
    def main(self) -> Troop:
        """Whose figures stand for the unit: a warband's captain, or else its most numerous models."""
        return self.troops[0] if self.troops[0].is_hero else max(self.troops, key=lambda troop: troop.count)

    def joined_by(self, other: "ListedUnit") -> "ListedUnit":
        costs = [each.points for each in (self, other) if each.points is not None]
        return evolve(
            self,
            troops=self.troops + other.troops,
            points=sum(costs) if costs else None,
            standard=self.standard or other.standard,
            battle_standard=self.battle_standard or other.battle_standard,
        )

    def with_first(self, troop: Troop) -> "ListedUnit":
        return evolve(self, troops=(troop, *self.troops[1:]))

    def doubting(self, figure: str, why: str) -> "ListedUnit":
        return self.with_first(self.troops[0].doubting(figure, why))


class Remark(NamedTuple):
    text: str
    left_out: str = ""  # the list's own words, if they may be models


@attrs.frozen
class ArmyList:
    name: str
    source: str  # the builder and format, in words
    units: tuple[ListedUnit, ...]
    stated_points: float | None = None
    unread: tuple[Remark, ...] = ()  # what was not understood
    notes: tuple[Remark, ...] = ()  # what was understood only by assuming something
    grouped: bool = True  # False if it does not show who follows which captain

    @property
    def models(self) -> int:
        return sum(unit.models for unit in self.units)

    @property
    def points(self) -> float | None:
        known = [unit.points for unit in self.units if unit.points is not None]
        return plain(sum(known)) if known else self.stated_points

    @property
    def wrong_total(self) -> str:
        if self.stated_points in (None, self.points):
            return ""
        return f"the list’s total is {self.stated_points} points, but its units add up to {self.points}"

    @property
    def leader(self) -> str | None:
        return next((troop.name for unit in self.units for troop in unit.troops if troop.leader), None)

    @property
    def doubts(self) -> list[str]:
        troops = (troop for unit in self.units for troop in unit.troops)
        return list(dict.fromkeys(f"{troop.name}: {why}" for troop in troops for why in troop.doubts.values()))
