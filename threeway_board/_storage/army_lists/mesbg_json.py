"""MESBG List Builder's JSON, in its 2018 and 2024 editions."""

import re

from attrs import evolve
from msgspec import Struct

from threeway_board._model.army_list import ArmyList, Profile, Troop
from threeway_board._storage.army_lists.common import Cost, Quantity, characteristic, looks_mounted, shaped, warband

_TROLL_UPGRADE_POINTS = 50
_SMALL_WORDS = {"of", "the", "and", "on", "with", "in"}


class _Option(Struct):
    name: str | None = None
    quantity: Quantity | None = 1


class _Entry(Struct):
    model_id: str | None = None
    name: str | None = None
    quantity: Quantity | None = 1
    MWFW: list[list[str | None]] | None = None
    options: list[_Option] | None = None
    pointsTotal: Cost | None = None
    siege_crew: Quantity | None = 0


class _Meta(Struct):
    points: Cost | None = None
    units: Quantity = 0
    heroes: Quantity = 0


class _Warband(Struct):
    id: str | int | None = None
    num: int | None = None
    hero: _Entry | None = None
    units: list[_Entry | None] = []
    meta: _Meta | None = None


class _Metadata(Struct):
    leader: str | int | None = None
    tttSpecialUpgrades: list[object] | None = None


class _Roster(Struct):
    warbands: list[_Warband]
    name: str | None = None
    armyList: str | None = None
    metadata: _Metadata | None = None
    leader_warband_id: str | int | None = None
    leader_warband_num: int | None = None


def _name(entry: _Entry) -> str:
    """The export has only an id such as "[some-army] captain-of-somewhere"."""
    slug = re.sub(r"^\[[^\]]*\]|[-_](\d|cpt)$", "", entry.model_id or "")
    words = re.sub("[-_]", " ", slug).split()
    titled = (word if n and word in _SMALL_WORDS else word[0].upper() + word[1:] for n, word in enumerate(words))
    return entry.name or " ".join(titled)


def _troop(entry: _Entry) -> Troop:
    """With several profiles, such as a beast and its rider, the highest Might is the captain's."""
    figures = [[*(pair[-1] or "").split(":"), "", "", ""] for pair in entry.MWFW or [] if pair]
    might, will, fate, wounds = (
        map(characteristic, max(figures, key=lambda row: characteristic(row[0]) or 0)[:4]) if figures else [None] * 4
    )
    profile = Profile(might=might, will=will, fate=fate, wounds=wounds)
    taken = [option.name or "" for option in entry.options or [] if option.quantity]
    count = (1 if entry.quantity is None else entry.quantity) * (entry.siege_crew or 1)
    return Troop(_name(entry), count, profile, mounted=looks_mounted([_name(entry), *taken]))


def _leads(roster: _Roster, band: _Warband) -> bool:
    wanted = (roster.metadata and roster.metadata.leader) or roster.leader_warband_id
    return band.id == wanted if wanted else band.num is not None and band.num == roster.leader_warband_num


def read(data: object) -> ArmyList:
    roster = shaped(data, _Roster)
    units, notes, unread, spare_points = [], [], [], 0
    if roster.armyList == "The Three Trolls" and roster.metadata:
        spare_points = _TROLL_UPGRADE_POINTS * len(roster.metadata.tttSpecialUpgrades or [])
    for band in roster.warbands:
        entries = [entry for entry in (band.hero, *band.units) if entry and (entry.model_id or entry.name)]
        equipment = [entry for entry in entries if (entry.model_id or "").startswith("[siege]")]
        notes += [f"{_name(entry)} is siege equipment: it costs points but is not a model." for entry in equipment]
        troops = [troop for entry in entries if entry not in equipment and (troop := _troop(entry)).count]
        costs = [band.meta.points] if band.meta else [entry.pointsTotal for entry in entries]
        points = None if all(cost is None for cost in costs) else round(sum(filter(None, costs)))
        if not troops:
            spare_points += points or 0
            continue
        troops[0] = evolve(troops[0], leader=_leads(roster, band) and band.hero in entries)
        unlisted = band.meta.units + band.meta.heroes - sum(troop.count for troop in troops) if band.meta else 0
        if unlisted > 0:
            troops.append(Troop("Crew or companion", unlisted))
            notes.append(f"{troops[0].name}: {unlisted} more are counted but not named, so they are added as crew.")
        elif unlisted < 0:
            unread.append(f"{troops[0].name}: the file counts {-unlisted} fewer models than it lists")
        units.append(warband(troops, points))
    if units and spare_points:
        units[0] = evolve(units[0], points=(units[0].points or 0) + spare_points)
    if all(unit.points is None for unit in units):
        notes.append("This export has no points, Might or crew. The builder’s text export gives points.")
    return ArmyList(
        roster.name or roster.armyList or "", "MESBG List Builder JSON", tuple(units), None, tuple(unread), tuple(notes)
    )
