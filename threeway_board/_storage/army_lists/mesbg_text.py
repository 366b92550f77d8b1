"""MESBG List Builder's text, and its Tabletop Simulator text."""

import re
from collections.abc import Sequence

from attrs import evolve

from threeway_board._model.army_list import ArmyList, ListedUnit, Troop
from threeway_board._model.errors import reading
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
    return any(_TOTALS.search(line.text) for line in lines[:12])


def read(lines: Sequence[Line]) -> ArmyList:
    start, totals = next((n, found) for n, line in enumerate(lines) if (found := _TOTALS.search(line.text)))
    units: list[ListedUnit] = []
    unread, notes, in_warband = [], [], False
    for line in lines[start + 1 :]:
        if _END.match(line.text):
            break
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
                troop = Troop(
                    _LEADS.sub("", name), count, leader=bool(_LEADS.search(name)), mounted=looks_mounted([name])
                )
                band = units.pop() if in_warband else ListedUnit("", (), points_in(entry[2]))
                units.append(warband([*band.troops, troop], band.points))
            elif not re.match(r"\||[-=`]{3}|Alliance Level:", line.text):
                unread.append(line.unread)
    units = [unit for unit in units if unit.troops]
    if not in_warband:
        notes.append("This export has no warbands. Export again with unit totals switched off.")
    unlisted = int(totals[2][:9] or 0) - sum(unit.models for unit in units) if totals[2] else 0
    engines = [n for n, unit in enumerate(units) if any(_ENGINE.search(troop.name) for troop in unit.troops)]
    # When the points add up, no line has been lost, so the missing models can only be crew.
    if unlisted > 0 and units and sum(unit.points or 0 for unit in units) == points_in(totals[1]):
        engines.append(len(units) - 1)
        band = units[engines[0]]
        units[engines[0]] = evolve(band, troops=(*band.troops, Troop("Crew or companion", unlisted)))
        notes.append(f"The file counts {unlisted} more models than it lists. They are added to {band.name} as crew.")
    elif unlisted:
        unread.append(f"the file says {totals[2]} models but its lines add up to {sum(unit.models for unit in units)}")
    name = next((line.text for line in lines[:start] if line.text.strip("-=`")), "")
    return ArmyList(name, "MESBG List Builder text", tuple(units), points_in(totals[1]), tuple(unread), tuple(notes))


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
