"""A list as people type it, on a forum or in a chat: its title, headings, warbands and totals."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import attrs
from attrs import evolve

from threeway_board._model.army_list import ArmyList, ListedUnit, Remark, plain
from threeway_board._model.errors import BadInput, reading
from threeway_board._model.muster import check_room_for
from threeway_board._storage.army_lists.common import Line, points_in
from threeway_board._storage.army_lists.typed_line import POINTS, TypedLine, taken_apart, unmarked
from threeway_board._storage.army_lists.typed_unit import Habits, is_gear, units_of
from threeway_board._storage.army_lists.vocabulary import (
    CHARACTER_SECTIONS,
    CREW,
    TROOP_SECTIONS,
    bare,
    is_mount,
    sized_by_price,
)

_SECTIONS = f"{CHARACTER_SECTIONS}|{TROOP_SECTIONS}|lords (and )?heroes|war ?machines|monsters"
_WARBAND = re.compile(r"(warband|unit|wb) ?(\d{1,3}|[a-f]|one|two|three|four|five|six)?")
_TOTAL = re.compile(
    rf"(?i)(?:(?:grand|army|list|sub|warband|unit|{_SECTIONS})[ -]?)?(?:totals?|sum|gesamt|summe)\b"
    r"|(?:points|pts|models|model count|figures|army (?:cost|size))(?: used| spent)? ?[:=]"
)
_TALLY = re.compile(
    r"(?i)(break ?point|broken|quartered|bows?|bow limit|(total )?might|drops|units|limit)\b[^:]{0,12}: ?\d"
)
_TITLE = re.compile(r"(?i).*\b(army|list|roster|force|forces|game|export|exported|edition)\b")
_TALK = re.compile(
    r"(?i)[?!<>]|://|\d:\d\d|\b(i|i['’]\w+|you|we|hi|hello|thanks|cheers|thoughts|here['’]?s?|is|edit)\b"
)
_MOST_WORDS = 9  # in a name; more is a sentence
_LONGEST_LINE = 400


class _Said(NamedTuple):
    line: Line
    text: str
    depth: int  # more for a line that hangs below another
    parts: TypedLine
    detached: bool = False  # it hangs below a regiment, but is a unit of its own

    @property
    def cost(self) -> float | None:
        return max((amount.value for amount in self.parts.amounts), default=None)

    @property
    def is_talk(self) -> bool:
        name = self.parts.name
        chatty = _TALK.search(name if self.parts.amounts or self.parts.count else self.text)
        return (
            len(name.split()) > _MOST_WORDS or bool(chatty) or self.text.endswith("?") or len(self.text) > _LONGEST_LINE
        )

    @property
    def is_heading(self) -> bool:
        name, parts = bare(self.parts.name), self.parts
        if parts.count or parts.options or parts.figures or _TOTAL.match(self.text):
            return False
        return bool(re.fullmatch(_SECTIONS, name) or _WARBAND.fullmatch(name)) or (
            self.text.endswith(":") and not parts.amounts
        )


def _said(lines: Sequence[Line]) -> Iterator[_Said]:
    dashed = sum(line.text.startswith("-") for line in lines) > 1  # so "-20 Spears" has a bullet, and no minus
    for line in lines:
        text, bulleted = unmarked(re.sub("^-", "- " if dashed else "-", line.text[: _LONGEST_LINE + 10]))
        text, detached = re.subn(r"(?i)^det(?:achment|\.)(?: ?\d:|[: ]+(?:of |- )?)", "", text)
        # "Core: 20 Spears" is a heading and a unit.
        head, _, rest = text.partition(": ")
        inline = re.fullmatch(_SECTIONS, bare(head)) or _WARBAND.fullmatch(bare(head))
        named = inline and re.search(r"[^\W\d]{3}", re.sub(f"(?i){POINTS}|models", "", rest))
        for each in filter(None, [f"{head}:", rest] if named else [text]):
            with reading(line.place):
                is_tally = _TOTAL.match(each) or _TALLY.match(each)
                yield _Said(
                    line,
                    each,
                    bulleted + line.indented,
                    TypedLine() if is_tally else taken_apart(each.strip()),
                    bool(detached),
                )


@attrs.define
class _Reader:
    habits: Habits
    costed: bool  # most lines have a cost
    units: list[ListedUnit] = attrs.Factory(list)
    unread: list[Remark] = attrs.Factory(list)
    notes: list[Remark] = attrs.Factory(list)
    total: float | None = None
    models: int | None = None
    grouped: bool = False
    _heading: _Said | None = None
    _since: int = 0  # the first unit after the last heading or subtotal
    _gathering: bool = False
    _subtotals: int = 0

    def _subtotal(self, said: _Said, points: float, must: bool) -> bool:
        """Whether the figure is that of the units since the last heading or subtotal."""
        mine = self.units[self._since :]
        found = plain(sum(unit.points or 0 for unit in mine))
        if len(mine) == 1 and mine[0].points is None:
            self.units[-1] = evolve(mine[0], points=points)
        elif found not in (0, points) and points != self.units[-1].points:
            why = f"{said.line.place}: it says {points} points, but its units add up to {found}"
            self.unread += [Remark(why)] * must
            return must
        return True

    def close(self) -> None:
        if self._heading and self._heading.cost and self._since < len(self.units):
            self._subtotal(self._heading, self._heading.cost, must=True)
        self._heading, self._since, self._gathering = None, len(self.units), False

    def head(self, said: _Said) -> None:
        self.close()
        self._heading, self._gathering = said, not re.fullmatch(_SECTIONS, bare(said.parts.name))
        self.grouped |= self._gathering

    def add_up(self, said: _Said, last: bool) -> None:
        text, pattern = said.text, r"(?i)(\d+) ?(?:models|figures|minis)|(?:models|model count|figures) ?[:=] ?(\d+)"
        if models := re.search(pattern, text):
            self.models = int((models[1] or models[2])[:9]) if last or not self.units else self.models
            text = text.replace(models[0], "")
        if not (number := re.search(r"\d{1,3}(?:[ ,.']\d{3})+\b|\d+(?:[.,]\d+)?", re.sub(r"(?i)\d+ units", "", text))):
            return
        points, whole = points_in(number[0]), re.match("(?i)grand|army|list", text)
        partial = not whole and (
            not last or self._subtotals or re.match(f"(?i)sub|warband|unit|(total )?({_SECTIONS})", text)
        )
        if self._since < len(self.units) and partial and self._subtotal(said, points, must=not last):
            self._subtotals += 1
            self._since = self._since if self._heading and self._heading.cost else len(self.units)
            self._gathering = False
        else:
            self.total = points

    def add(self, said: _Said, follows: bool, apart: bool) -> None:
        """Its layout shows that the line `follows` the one above, or that it stands `apart` from it, or neither."""
        name = self._heading.parts.name if self._heading else ""
        for unit in units_of(said.parts, self.habits, self.notes):
            captain = unit.troops[0].is_hero
            leads = captain or apart or said.text.lower().startswith("unit ")
            if self._gathering and self._since == len(self.units):
                self.units.append(evolve(unit, name=name or unit.name))
            elif follows or (self._gathering and not leads):
                check_room_for(len(self.units[-1].troops))
                self.units[-1], self.grouped = self.units[-1].joined_by(unit), True
            else:
                self.units.append(sized_by_price(unit) if re.fullmatch(TROOP_SECTIONS, bare(name)) else unit)
            self._gathering |= captain
            self.grouped |= captain


def _with_options(lines: Sequence[_Said]) -> list[_Said]:
    """A line of wargear, or of points alone, belongs to the unit above it."""
    merged: list[_Said] = []
    for said in lines:
        above, parts = merged[-1] if merged else None, said.parts
        if above and above.parts.name and not (above.is_heading or above.is_talk or said.is_heading or said.is_talk):
            hangs = said.depth > above.depth and not said.detached and not (parts.figures and parts.name)
            gear = is_gear(parts.name, parts.count, above.parts.count or 1) or (
                not parts.count and is_mount(parts.name)
            )
            gear = gear or bool(CREW.fullmatch(bare(parts.name)))
            lone = not parts.count and (not above.parts.figures.get("might") or not parts.amounts)
            cost = not parts.name and not parts.count and parts.has_figure and not above.parts.amounts
            loose = gear and not parts.count and not parts.amounts and not is_mount(parts.name)
            if (hangs and parts.name and (gear or lone)) or loose or (cost and said is not lines[-1]):
                words = [f"{parts.count}x {parts.name}" if parts.count else parts.name] * bool(parts.name)
                amounts = [amount._replace(is_points=True) for amount in parts.amounts]
                more = evolve(
                    above.parts,
                    options=[*above.parts.options, *words, *parts.options][:60],
                    amounts=[*above.parts.amounts, *amounts][:60],
                    figures=above.parts.figures | parts.figures,
                )
                merged[-1] = above._replace(parts=more)
                continue
        merged.append(said)
    return merged


def _is_title(first: _Said, rest: Sequence[_Said]) -> bool:
    parts = first.parts
    if not rest or first.is_heading or parts.figures or not parts.name:
        return False
    if (parts.count or 250) < 250:
        # "Moria, 500 points, 42 models" sums up what follows it.
        costs = sum(said.cost or 0 for said in rest if not said.is_heading)
        sums_up = (first.cost or 0) >= max(250, 0.9 * costs) and len(rest) > 2
        return sums_up and bool(re.search(r"(?i)\d ?(models|figures|minis)", first.text))
    if re.search("(?i)leader|general|bsb", first.text):
        return False
    cost, others = first.cost or parts.count, sum(said.cost or 0 for said in rest if not said.is_heading)
    if _TITLE.match(first.text) or first.line.text.startswith("#") or rest[0].is_heading:
        return True
    gaps = [b.line.number - a.line.number > 1 for a, b in itertools.pairwise([first, *rest[:2]])]
    if not cost or (parts.count and not others):
        return gaps == [True, False] or (others > 0 and all(said.cost for said in rest[:3]))
    if cost == others and sum(said.parts.count or 1 for said in rest) > 1:
        return True
    looks_like_a_limit = cost % 50 == 0 and cost >= 300 and not (parts.options and others)
    return looks_like_a_limit and (
        cost >= 1000
        or not others
        or others <= cost >= 500
        or (others < cost * 1.5 and gaps[0])
        or 0 < cost - others < cost / 20
    )


def _read(lines: Sequence[_Said], habits: Habits) -> _Reader:
    named = [said for said in lines if said.parts.name and not said.is_heading and not said.is_talk]
    reader = _Reader(habits, costed=sum(said.cost is not None for said in named) > max(2, len(named) / 2))
    last = max((n for n, said in enumerate(lines) if said in named[-1:] or said.is_heading), default=0)
    captain: _Said | None = None
    followed = False
    for n, said in enumerate(lines):
        with reading(said.line.place):
            if _TALLY.match(said.text):
                continue
            if _TOTAL.match(said.text) or (not said.parts.name and said.parts.amounts and n > last):
                later = any(_TOTAL.match(each.text) and "odel" not in each.text for each in lines[n + 1 : n + 4])
                reader.add_up(said, last=n > last and not later)
            elif said.is_heading:
                reader.head(said)
                captain = None
            elif (
                said.is_talk
                or not any(map(str.isalpha, said.parts.name))
                or (reader.costed and not said.parts.has_figure)
            ):
                reader.unread.append(said.line.unread)
            else:
                follows = captain is not None and said.depth > captain.depth and not said.detached
                reader.add(said, follows, apart=not follows and (followed or bool(said.parts.more)))
                captain, followed = captain if follows or said.detached else said, follows
    reader.close()
    return reader


def read(lines: Sequence[Line]) -> ArmyList:
    check_room_for(len(lines) * 4 // 5)  # allowing for headings
    said = list(_said(lines))
    start = next((n for n, each in enumerate(said) if not each.is_talk), 0)
    title = said.pop(start) if said and _is_title(said[start], said[start + 1 :]) else None
    limit = title and (title.cost or title.parts.count)
    said = _with_options(said)
    habits = Habits(any(each.parts.count and any(not a.is_points for a in each.parts.amounts) for each in said))
    # Only the total can tell whether options' costs are included in their units'.
    readers = (_read(said, habits._replace(adds_options=adds)) for adds in (False, True))
    found = min(readers, key=lambda r: abs((r.total or limit or 0) - sum(unit.points or 0 for unit in r.units)))
    if not any(each.parts.has_figure for each in said) or not found.units:
        raise BadInput(f'{lines[0].place}: not an army list. Type lines such as "12 Warriors" or "Captain, 2 Might"')
    army = ArmyList(title.text if title else "", "typed list", tuple(found.units), found.total, grouped=found.grouped)
    if title:
        found.notes.insert(0, Remark(f"{title.line.place} is taken as the army’s name, not as a model.", title.text))
    if limit and found.total is None:
        army = evolve(army, stated_points=limit)
    if title and title.cost and title.parts.count and found.models is None:
        found.models = title.parts.count
    if found.models not in (None, army.models):
        found.unread.insert(0, Remark(f"the list says {found.models} models but its lines add up to {army.models}"))
    return evolve(army, unread=tuple(found.unread), notes=tuple(found.notes))
