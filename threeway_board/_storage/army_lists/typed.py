"""A list as people type it, on a forum or in a chat: its warbands, and the totals that check it."""

import itertools
import re
from collections.abc import Sequence

import attrs
from attrs import evolve

from threeway_board._model.army_list import ArmyList, ListedUnit, Remark, plain
from threeway_board._model.errors import BadInput, reading
from threeway_board._model.muster import check_room_for
from threeway_board._storage.army_lists.common import Line, points_in
from threeway_board._storage.army_lists.typed_layout import (
    SECTIONS,
    TALLY,
    TOTAL,
    WARBAND,
    Said,
    afterword,
    is_title,
    limit_in,
    said_in,
)
from threeway_board._storage.army_lists.typed_line import POINTS
from threeway_board._storage.army_lists.typed_options import with_options
from threeway_board._storage.army_lists.typed_unit import Habits, units_of
from threeway_board._storage.army_lists.vocabulary import (
    MODELS,
    TROOP_SECTIONS,
    bare,
    bulk_of,
    is_plural,
    sized_by_price,
)

_LEAST_FOR_ONE, _LEAST_FOR_A_HERO, _MOST_FOR_A_UNIT = 10, 35, 2000  # points
_FEWEST_TO_SUM = 3  # lines; fewer may well cost as much as the next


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
    _heading: Said | None = None
    _since: int = 0  # the first unit after the last heading or subtotal
    _gathering: bool = False
    _subtotals: int = 0

    def _subtotal(self, said: Said, points: float, must: bool) -> bool:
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

    def head(self, said: Said, of_a_warband: bool) -> None:
        self.close()
        self._heading, self._gathering = said, of_a_warband
        self.grouped |= self._gathering

    def add_up(self, said: Said, last: bool) -> None:
        text, pattern = said.text, rf"(?i)(\d+) ?{MODELS}|(?:{MODELS}(?: in army)?|model count) ?[:=] ?(\d+)"
        if models := re.search(pattern, text):
            count = int((models[1] or models[2])[:9])
            if last or not self.units:
                self.models = count
            elif count not in (self.units[-1].models, sum(unit.models for unit in self.units[self._since :][-50:])):
                self.unread.append(said.line.unread)
            text = text.replace(models[0], "")
            if not text[:1].isalpha() or not TOTAL.match(text):  # its other numbers are Might, bows and the like
                text = "".join(re.findall(rf"(?i)\d[\d,.' ]*(?:/ ?\d+ ?)?{POINTS}", text)[:1])
        if not (number := re.search(r"\d{1,3}(?:[ ,.']\d{3})+\b|\d+(?:[.,]\d+)?", re.sub(r"(?i)\d+ units", "", text))):
            return
        points, whole = points_in(number[0]), re.match("(?i)grand|army|list", text)
        partial = not whole and (
            not last or self._subtotals or re.match(f"(?i)sub|warband|unit|(total )?({SECTIONS})", text)
        )
        if self._since < len(self.units) and partial and self._subtotal(said, points, must=not last):
            self._subtotals += 1
            self._since = self._since if self._heading and self._heading.cost else len(self.units)
            self._gathering = False
        else:
            self.total = points

    def add(self, said: Said, follows: bool, apart: bool) -> None:
        """Its layout shows that the line `follows` the one above, or that it stands `apart` from it, or neither."""
        name = self._heading.parts.name if self._heading else ""
        for unit in units_of(said.parts, self.habits, self.notes):
            if self.costed and unit.points is None:
                unit = unit.doubting("count", "It has no cost, unlike the other lines. Are these models?")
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

    def sums_up(self, said: Said, limit: float | None) -> bool:
        """A last line in any words or language, known by its figure being that of all above it."""
        parts, points = said.parts, plain(sum(unit.points or 0 for unit in self.units))
        lines = sum(len(unit.troops) for unit in self.units)
        if lines < _FEWEST_TO_SUM or (parts.count and parts.amounts) or parts.figures or bulk_of(parts.name):
            return False
        if self.costed and parts.count == sum(unit.models for unit in self.units):
            self.models = parts.count
        elif points and (figure := said.cost or parts.count) and figure in (points, limit):
            self.total = figure
        else:
            return False
        self.notes.append(Remark(f"{said.line.place} is taken as the list’s total, not as a model.", said.text))
        return True

    @property
    def in_a_headed_warband(self) -> bool:
        return self._gathering and self._heading is not None


def _heads_a_warband(lines: Sequence[Said], sectioned: bool, one_of_several: bool) -> bool:
    """ "Left flank:" does, above a hero and his men. "Infantry:" above regiments does not, nor a lone "My list:"."""
    heading, *below = lines
    if WARBAND.fullmatch(name := bare(heading.parts.name)):
        return True
    if sectioned or re.fullmatch(SECTIONS, name):
        return False
    alone = [(said.parts.count or 1) == 1 for said in itertools.takewhile(lambda said: not said.is_heading, below)]
    return alone[:1] == [True] and ("might" in below[0].parts.figures or (one_of_several and not all(alone)))


def _looks_like_a_captain(before: Said, said: Said, after: Sequence[Said]) -> bool:
    """A lone model after a gap, or a dear one with troops below it."""
    if said.parts.count:
        return False
    leads = any(each.parts.count for each in after) and not bulk_of(said.parts.name)
    return said.line.number > before.line.number + 1 or (leads and (said.cost or 0) >= _LEAST_FOR_A_HERO)


def _is_no_model(said: Said, limit: float | None) -> bool:
    """A label and a figure that no lone model costs, such as "Fortitude: 4" or "Painted in 2019: 112"."""
    if said.cost is None or said.cost == limit or ":" not in said.text:
        return False
    return said.cost > _MOST_FOR_A_UNIT or (
        said.cost < _LEAST_FOR_ONE and not (said.parts.count or is_plural(said.parts.name))
    )


def _read(lines: Sequence[Said], habits: Habits, limit: float | None) -> _Reader:
    named = [said for said in lines if said.parts.name and not said.is_heading and not said.is_talk]
    reader = _Reader(habits, costed=sum(said.cost is not None for said in named) > max(2, len(named) / 2))
    last = max((n for n, said in enumerate(lines) if said in named[-1:] or said.is_heading), default=0)
    captain: Said | None = None
    headings = [bare(said.parts.name) for said in lines if said.is_heading]
    followed, sectioned = False, any(re.fullmatch(TROOP_SECTIONS, name) for name in headings)
    for n, said in enumerate(lines):
        with reading(said.line.place):
            if TALLY.match(said.text):
                continue
            if TOTAL.match(said.text) or (not said.parts.name and said.parts.amounts and (n > last or n == 0)):
                later = any(TOTAL.match(each.text) and "odel" not in each.text for each in lines[n + 1 : n + 4])
                reader.add_up(said, last=n > last and not later)
            elif said.is_heading:
                reader.head(said, _heads_a_warband(lines[n : n + 20], sectioned, len(headings) > 1))
                captain = None
            elif (
                said.is_talk
                or not any(map(str.isalpha, said.parts.name))
                or (reader.costed and (not said.parts.has_figure or _is_no_model(said, limit)))
            ):
                reader.unread.append(said.line.unread)
            elif n < last - 1 or not reader.sums_up(said, limit):
                follows = captain is not None and said.depth > captain.depth and not said.detached
                new = not reader.in_a_headed_warband and _looks_like_a_captain(lines[n - 1], said, lines[n + 1 : n + 2])
                reader.add(said, follows, apart=not follows and (followed or new or bool(said.parts.more)))
                captain, followed = captain if follows or said.detached else said, follows
    reader.close()
    return reader


def read(lines: Sequence[Line]) -> ArmyList:
    check_room_for(len(lines) * 4 // 5)  # allowing for headings
    said = list(said_in(lines))
    said, left_over = said[: (end := afterword(said))], said[end:]
    start = next((n for n, each in enumerate(said) if not each.is_talk), 0)
    title = said.pop(start) if said and is_title(said[start], said[start + 1 :]) else None
    limit = title and (title.cost or title.parts.count)
    if not limit and sum(each.cost is not None for each in said) > len(said) / 3:
        limit = limit_in([*filter(None, [title]), *said[:start]])
    said = with_options(said)
    habits = Habits(any(each.parts.count and any(not a.is_points for a in each.parts.amounts) for each in said))
    # Only the total can tell whether options' costs are included in their units'.
    readers = (_read(said, habits._replace(adds_options=adds), limit) for adds in (False, True))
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
    found.unread += dict.fromkeys(each.line.unread for each in left_over if not TALLY.match(each.text))
    return evolve(army, unread=tuple(found.unread), notes=tuple(found.notes))
