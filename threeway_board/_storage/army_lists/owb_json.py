"""Old World Builder's JSON. It stores what is on offer and what is taken, so costs are added up here."""

import re
from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve
from msgspec import Struct

from threeway_board._model.army_list import ArmyList, ListedUnit, Profile, Troop
from threeway_board._model.errors import BadInput
from threeway_board._model.spelling import parse_base
from threeway_board._storage.army_lists.common import (
    Cost,
    Quantity,
    StatLine,
    combined,
    looks_mounted,
    shaped,
    with_command,
)


class _Item(Struct):
    name_en: str | None = None
    name: str | None = None
    points: Cost | None = 0
    amount: Quantity | None = 1
    perModel: bool | None = False
    perModelPoints: Cost | None = None
    perUnitPoints: Cost | None = None


class _Items(Struct):
    selected: list[_Item] | None = None


class _Option(Struct):
    name_en: str | None = ""
    points: Cost | None = 0
    active: bool | None = False
    alwaysActive: bool | None = False
    perModel: bool | None = False
    stackable: bool | None = False
    stackableCount: Quantity | None = None
    minimum: Quantity | None = 0
    armyComposition: str | list[str] | None = None
    requiredMagicItem: str | None = None
    options: "list[_Option] | None" = None
    magic: _Items | None = None


class _Stats(Struct):
    stats: list[dict[str, object]] | None = None
    baseSize: str | None = None


class _Unit(Struct):
    name_en: str | None = None
    name: str | None = None
    strength: Quantity | None = None  # the number of models
    minimum: Quantity | None = None
    points: Cost | None = 0
    command: list[_Option] | None = None
    equipment: list[_Option] | None = None
    armor: list[_Option] | None = None
    options: list[_Option] | None = None
    mounts: list[_Option] | None = None
    items: list[_Items] | None = None
    detachments: "list[_Unit] | None" = None
    profile: _Stats | None = None


class _List(Struct):
    name: str | None = None
    armyComposition: str | None = None
    lords: list[_Unit] | None = None
    heroes: list[_Unit] | None = None
    characters: list[_Unit] | None = None
    core: list[_Unit] | None = None
    special: list[_Unit] | None = None
    rare: list[_Unit] | None = None
    mercenaries: list[_Unit] | None = None
    allies: list[_Unit] | None = None


def _active(options: list[_Option] | None) -> list[_Option]:
    return [option for option in options or [] if option.active]


def _price(option: _Option, models: int) -> float:
    return (option.points or 0) * (models if option.perModel else 1)


def _children(option: _Option, models: int) -> float:
    return sum(_price(child, models) for child in _active(option.options))


def _option_cost(option: _Option, models: int, composition: str | None) -> float:
    points, taken = option.points or 0, option.active or option.alwaysActive
    if option.stackable:
        return points * ((option.minimum or 0) if option.stackableCount is None else option.stackableCount)
    if taken and option.perModel:
        return points * models
    if taken and option.options:
        return points + _children(option, models)
    return points if option.active or (taken and option.armyComposition in (None, "", composition)) else 0


def _item_cost(item: _Item, models: int, character: bool) -> float:
    if not character and item.perModel:
        return (item.perModelPoints or item.points or 0) * models * (item.amount or 1)
    each = item.points if character or item.perUnitPoints is None else item.perUnitPoints
    return (each or 0) * (item.amount or 1)


def _costs(unit: _Unit, character: bool, composition: str | None) -> Iterator[float]:
    models = unit.strength or 1
    items = [item for group in unit.items or [] for item in group.selected or []]
    owned = {None, "", *(name for item in items for name in (item.name, item.name_en))}
    yield _count(unit) * (unit.points or 0)
    yield from (_option_cost(option, models, composition) for option in unit.options or [])
    for option in (*_active(unit.equipment), *_active(unit.armor), *_active(unit.mounts)):
        yield _price(option, models) if option.requiredMagicItem in owned else 0
    yield from (_children(mount, models) for mount in _active(unit.mounts))
    if not any(option.name_en == "Detachment" for option in _active(unit.options)):
        for officer in _active(unit.command):
            magic = (officer.magic and officer.magic.selected) or []
            yield (officer.points or 0) + _children(officer, models) + sum(_item_cost(i, models, True) for i in magic)
    yield from (_item_cost(item, models, character) for item in items)
    for part in unit.detachments or []:
        taken = (*_active(part.equipment), *_active(part.armor), *_active(part.options))
        yield _count(part) * (part.points or 0) + sum(_price(option, _count(part)) for option in taken)


def _count(unit: _Unit) -> int:
    return unit.strength or unit.minimum or 1


def _plain(name: str | None) -> str:
    return re.sub(r"\{[^{}]*\}", "", name or "").strip()


def _stat_line(row: dict[str, object]) -> StatLine:
    name, move, strength, wounds, leadership = (str(row.get(key, "")) for key in ("Name", "M", "S", "W", "Ld"))
    return StatLine(name, move, strength, wounds, leadership)


def _profile(unit: _Unit) -> Profile:
    """Only a custom data set has one."""
    given = unit.profile or _Stats()
    profile = combined([_stat_line(row) for row in given.stats or []])
    with suppress(BadInput):
        return evolve(profile, base=parse_base(given.baseSize or ""))
    return profile


def _unit(unit: _Unit, character: bool, composition: str | None) -> ListedUnit:
    name = _plain(unit.name) or _plain(unit.name_en)
    mounted = any(not (mount.name_en or "").lower().startswith("on foot") for mount in _active(unit.mounts))
    kind = name if character else _plain(unit.name_en) or name
    troops = [Troop(kind, _count(unit), _profile(unit), mounted=mounted or looks_mounted([kind]))]
    troops += [Troop(_plain(part.name_en), _count(part), _profile(part)) for part in unit.detachments or []]
    listed = ListedUnit(name, tuple(troops), sum(_costs(unit, character, composition)))
    return with_command(listed, [officer.name_en or "" for officer in _active(unit.command)])


def read(data: object) -> ArmyList:
    """The top-level points are the limit, not the total, so they are not compared."""
    army = shaped(data, _List)
    characters = [unit for group in (army.lords, army.heroes, army.characters) for unit in group or []]
    others = [
        unit for group in (army.core, army.special, army.rare, army.mercenaries, army.allies) for unit in group or []
    ]
    units = [_unit(unit, n < len(characters), army.armyComposition) for n, unit in enumerate([*characters, *others])]
    notes = [
        f"{_plain(unit.name_en)}: {option.stackableCount}x {_plain(option.name_en)} is taken as equipment, not models."
        for unit in others
        for option in unit.options or []
        if option.stackable and option.stackableCount
    ]
    return ArmyList(army.name or "", "Old World Builder JSON", tuple(units), notes=tuple(notes))
