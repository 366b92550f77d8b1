"""MESBG List Builder's text, and its Tabletop Simulator text."""

import itertools
import re
from collections.abc import Sequence

from attrs import evolve

from threeway_board._model.army_list import ArmyList, ListedUnit, Troop
from threeway_board._model.errors import reading
from threeway_board._model.muster import check_room_for
from threeway_board._storage.army_lists.common import Line, count_and_name, looks_mounted, points_in, warband

_TOTALS = re.compile(r"\| ?(?:Total )?Points: ?(\d[\d,.]*)(?: ?\| ?(?:Total )?Units: ?(\d+))?", re.IGNORECASE)
_WARBAND = re.compile(r"Warband \d+ \((\d[\d,.]*) \w+\)", re.IGNORECASE)
_ENTRY = re.compile(r"(.+) \((\d[\d,.]*) \w+\)")
_LEADS = re.compile(r" ?\*?\b(GENERAL|LEADER)\b\*?$")
_SIMULATOR = re.compile(r"\((.+?):.*\)")
_END = re.compile(r"=+ ?\w|Created with|.*https?://", re.IGNORECASE)
_ENGINE = re.compile("ballista|catapult|trebuchet|thrower|siege|bombard|windlance|drum|team|family", re.IGNORECASE)
_MARKER = re.compile(r"\bmarker\b|dwarven mirror", re.IGNORECASE)


def recognises(lines: Sequence[Line]) -> bool:
    return any(_TOTALS.search(line.text) or _WARBAND.fullmatch(line.text) for line in lines[:12])


def _warbands(lines: Sequence[Line], unread: list[str]) -> tuple[list[ListedUnit], float]:
    """Also what the entries themselves cost, which shows whether any line was lost."""
    units: list[ListedUnit] = []
    in_warband, listed_points = False, 0.0
    for line in itertools.takewhile(lambda line: not _END.match(line.text), lines):
        with reading(line.place):
            if heading := _WARBAND.fullmatch(line.text):
                units.append(ListedUnit("", (), points_in(heading[1])))
                in_warband = True
            elif line.text.startswith(("~ ", "- ")):
                if units and units[-1].troops and looks_mounted([line.text]):
                    *earlier, last = units[-1].troops
                    units[-1] = evolve(units[-1], troops=(*earlier, evolve(last, mounted=True)))
            elif entry := _ENTRY.fullmatch(line.text):
                count, name = count_and_name(entry[1])
                leads = bool(_LEADS.search(name))
                troop = Troop(_LEADS.sub("", name), count, leader=leads, mounted=looks_mounted([name]))
                band = units.pop() if in_warband else ListedUnit("", (), points_in(entry[2]))
                check_room_for(len(band.troops))
                units.append(warband([*band.troops, troop], band.points))
                listed_points += points_in(entry[2])
            elif not re.match(r"\||[-=`]{3}|Alliance Level:", line.text):
                unread.append(line.unread)
    return [unit for unit in units if unit.troops], listed_points


def read(lines: Sequence[Line]) -> ArmyList:
    start = next(n for n, line in enumerate(lines) if recognises([line]))
    totals, unread, notes = _TOTALS.search(lines[start].text), list[str](), []
    units, listed_points = _warbands(lines[start:], unread)
    if not any(_WARBAND.fullmatch(line.text) for line in lines):
        notes.append("This export has no warbands. Export again with unit totals switched off.")
    models, stated = sum(unit.models for unit in units), points_in(totals[1]) if totals else None
    unlisted = int(totals[2][:9]) - models if totals and totals[2] else 0
    # When the points add up, no line has been lost, so the missing models can only be crew.
    if unlisted > 0 and units and listed_points == stated:
        index = next((n for n, unit in enumerate(units) if any(_ENGINE.search(t.name) for t in unit.troops)), -1)
        units[index] = evolve(units[index], troops=(*units[index].troops, Troop("Crew or companion", unlisted)))
        notes.append(f"{unlisted} more models are counted than listed. They are added to {units[index].name} as crew.")
    elif unlisted:
        unread.append(f"the file says {models + unlisted} models but its lines add up to {models}")
    name = next((line.text for line in lines[:start] if line.text.strip("-=`")), "")
    return ArmyList(name, "MESBG List Builder text", tuple(units), stated, tuple(unread), tuple(notes))


def recognises_simulator(lines: Sequence[Line]) -> bool:
    return all(_SIMULATOR.fullmatch(line.text) for line in lines)


def read_simulator(lines: Sequence[Line]) -> ArmyList:
    bands: list[list[Troop]] = []
    notes, indents = [], any(line.indented for line in lines)
    for line, before in zip(lines, [None, *lines], strict=False):
        with reading(line.place):
            count, name = count_and_name(line.text[1:].partition(":")[0])
        if _MARKER.search(name):
            notes.append(f"{name} is a marker, not a model.")
            continue
        # Chat programs strip indents, and then only the blank lines are left to go by.
        captain = not line.indented if indents else before is None or line.number > before.number + 1
        if captain or not bands:
            bands.append([])
        bands[-1].append(Troop(name, count, mounted=looks_mounted([line.text])))
    return ArmyList("", "MESBG List Builder Tabletop Simulator text", tuple(map(warband, bands)), notes=tuple(notes))
