"""An army as a list builder describes it. None means that the export does not say."""

import attrs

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


@attrs.frozen
class Troop:
    """Models of one type within a unit."""

    name: str
    count: int = 1
    profile: Profile = attrs.Factory(Profile)
    leader: bool = False
    mounted: bool = False


@attrs.frozen
class ListedUnit:
    name: str
    troops: tuple[Troop, ...]  # a warband's captain comes first
    points: float | None = None  # some models cost half a point
    standard: bool = False
    battle_standard: bool = False

    @property
    def models(self) -> int:
        return sum(troop.count for troop in self.troops)


@attrs.frozen
class ArmyList:
    name: str
    source: str  # the builder and format, in words
    units: tuple[ListedUnit, ...]
    stated_points: float | None = None
    unread: tuple[str, ...] = ()  # what was not understood
    notes: tuple[str, ...] = ()  # what was understood only by assuming something

    @property
    def models(self) -> int:
        return sum(unit.models for unit in self.units)

    @property
    def points(self) -> float | None:
        known = [unit.points for unit in self.units if unit.points is not None]
        return plain(sum(known)) if known else self.stated_points

    @property
    def leader(self) -> str | None:
        return next((troop.name for unit in self.units for troop in unit.troops if troop.leader), None)
