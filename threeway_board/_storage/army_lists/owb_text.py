"""Old World Builder's text, in its regular, compact, markdown and simple layouts."""

import re
from collections.abc import Sequence

import attrs

from threeway_board._model.army_list import ArmyList, ListedUnit, Troop
from threeway_board._model.errors import reading
from threeway_board._storage.army_lists.common import (
    Line,
    StatLine,
    combined,
    count_and_name,
    looks_mounted,
    points_in,
    split_options,
    with_command,
)

# The word for points is translated, so any word will do.
_COSTED = re.compile(r"(.*?) ?\[(\d[\d,.]*) ?[^\]\d]*\]")
# Copying from a chat can lose the marks, so the English section names are known bare as well.
_SECTION = re.compile(
    r"\+\+ .* \+\+|### .*|(Characters|Lords|Heroes|(Core|Special|Rare)( Units)?|Mercenaries|Allies)( \[\d[^\]]*\])?"
)
_SIMPLE = re.compile(r"(.+) - (\d[\d,.]*)")
_STAT = re.compile(r"[^\s()]{1,4}\((\([^()]*\)|[^()]*)\)")
_STATS_IN_A_ROW = 9
_LABELLED = re.compile(r"[*_]*[^\[(,:]{2,30}:")  # special rules and notes, in any language
_FOOTER = re.compile(r"---$|.*Old World Builder|.*old-world-builder", re.IGNORECASE)


@attrs.define
class _Entry:
    line: Line
    words: str
    points: str | None
    options: list[str] = attrs.Factory(list)
    stats: list[StatLine] = attrs.Factory(list)

    def unit(self) -> ListedUnit:
        with reading(self.line.place):
            count, name = count_and_name(self.words)
            troop = Troop(name, count, combined(self.stats), mounted=looks_mounted([name, *self.options]))
            return with_command(
                ListedUnit(name, (troop,), points_in(self.points) if self.points else None), self.options
            )


def recognises(lines: Sequence[Line]) -> bool:
    """Players often cut the footer off, so the layouts are known by their shape as well."""
    texts = [line.text for line in lines]
    if any(re.search("old.world.builder", text, re.IGNORECASE) for text in texts):
        return True
    if any(re.match(r"# \+\+|\+ |\+\+ Total|#### |•|\. ", text) for text in texts):
        return False
    simple = sum(bool(_SIMPLE.fullmatch(text)) for text in texts)
    return (
        any(_SECTION.fullmatch(text) and not text.replace(" ", "").isalpha() for text in texts)
        or simple > len(texts) / 2
        or (simple > 0 and "Warhammer" in "".join(texts[:2]))
    )


def _stat_line(text: str) -> StatLine | None:
    """Read by position, because the labels are translated: in German, W is Toughness."""
    name, _, rest = text.rpartition("]")
    values = _STAT.findall(rest)
    return (
        StatLine(name.strip("[ "), values[0], values[3], values[5], values[8])
        if len(values) == _STATS_IN_A_ROW
        else None
    )


def _sectioned(lines: Sequence[Line], unread: list[str]) -> list[_Entry]:
    with_cost = [line.text for line in lines if _COSTED.fullmatch(line.text) and not _SECTION.fullmatch(line.text)]
    costed = bool(with_cost)
    markdown = with_cost[0].startswith("- ") if costed else lines[0].text.startswith("#")
    entries: list[_Entry] = []
    for line in (line for line in lines if not _SECTION.fullmatch(line.text)):
        text = re.sub(r"^-#? ", "", line.text)
        cost = _COSTED.fullmatch(text)
        dashed = line.text.startswith("- ")
        could_be_unit = (dashed and not line.indented) if markdown else not dashed and not text.startswith("(")
        if entries and (stats := _stat_line(text)):
            entries[-1].stats.append(stats)
        elif (cost and could_be_unit) or (markdown and dashed and cost):
            entries.append(_Entry(line, cost[1], cost[2]))
        elif _LABELLED.match(text) and (markdown or not dashed):
            continue
        elif could_be_unit and not costed:
            entries.append(_Entry(line, text, None))
        elif entries and not could_be_unit and (line.text.startswith("-") or text.startswith("(")):
            entries[-1].options += split_options(text[1:-1] if text.startswith("(") else text)
        else:
            unread.append(line.unread)
    return entries


def _simple(lines: Sequence[Line], unread: list[str]) -> list[_Entry]:
    costed, entries = any(_SIMPLE.fullmatch(line.text) for line in lines), []
    for line in lines:
        cost = _SIMPLE.fullmatch(line.text)
        name, *options = split_options(cost[1] if cost else line.text) or [""]
        if cost or (not costed and not _LABELLED.match(line.text)):
            entries.append(_Entry(line, name, cost[2] if cost else None, options))
        elif not _LABELLED.match(line.text):
            unread.append(line.unread)
    return entries


def read(lines: Sequence[Line]) -> ArmyList:
    lines = [line for line in lines if line.text.strip("=`")]
    lines = lines[: next((n for n, line in enumerate(lines) if n > 1 and _FOOTER.match(line.text)), None)]
    sections = [n for n, line in enumerate(lines) if _SECTION.fullmatch(line.text)]
    titled = 2 * any("Warhammer" in line.text for line in lines[1:2]) or int(
        len(lines) > 1 and bool(_COSTED.fullmatch(lines[0].text) and _SIMPLE.fullmatch(lines[1].text))
    )
    start = sections[0] if sections else titled
    unread: list[str] = [line.unread for line in lines[2:start]]
    bracketed = any(_COSTED.fullmatch(line.text) for line in lines[start:])
    entries = (_sectioned if sections or bracketed else _simple)(lines[start:], unread)
    title = lines[0].text.lstrip("# ") if start else ""
    total = _COSTED.fullmatch(title)
    notes = [
        f"{entry.words}: {option} may be weapons or more models. It is not counted."
        for entry in entries
        for option in entry.options
        if re.match(r"\d+x ", option)
    ]
    units = tuple(entry.unit() for entry in entries)
    by_section = sum(points_in(cost[2]) for n in sections if (cost := _COSTED.match(lines[n].text)))
    name, stated = (total[1], points_in(total[2])) if total else (title, by_section or None)
    return ArmyList(name, "Old World Builder text", units, stated, tuple(unread), tuple(notes))
