"""What each line of a typed list is: a title, a heading, a total, talk, a unit, or more about the unit above."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from threeway_board._model.errors import reading
from threeway_board._storage.army_lists.common import Line
from threeway_board._storage.army_lists.typed_line import POINTS, TypedLine, taken_apart, unmarked
from threeway_board._storage.army_lists.typed_table import without_tables
from threeway_board._storage.army_lists.typed_unit import is_gear
from threeway_board._storage.army_lists.vocabulary import (
    CHARACTER_SECTIONS,
    CREW,
    MODELS,
    TOTALS,
    TROOP_SECTIONS,
    WARBANDS,
    bare,
    bulk_of,
    is_a_banner,
    is_an_item,
    is_mount,
    is_plural,
    office_of,
)

SECTIONS = f"{CHARACTER_SECTIONS}|{TROOP_SECTIONS}|lords (and )?heroes|war ?machines|monsters"
WARBAND = re.compile(rf"({WARBANDS}) ?(\d{{1,3}}|[a-f]|one|two|three|four|five|six)?")
TOTAL = re.compile(
    rf"(?i)(?:(?:grand|army|list|sub|warband|unit|{SECTIONS})[ -]?)?{TOTALS}\b"
    rf"|\d[\d,.]* ?(?:{POINTS} )?(?:in )?total\b"
    r"|(?:points|pts|models(?: in army)?|model count|figures|army (?:cost|size))(?: used| spent)? ?[:=]"
    rf"|(?:\d+ ?(?:{POINTS}|might|bows|units|warbands)\W+)*\d+ ?{MODELS}\b(?! of )"
)
TALLY = re.compile(
    r"(?i)(break ?point|broken|quartered|bows?|bow limit|(total )?might|drops|units|limit)\b[^:]{0,12}: ?\d"
    r"|(?:(?:might|bows?|models|break ?point):? \d+\W*){2,}$"
)
_TITLE = re.compile(r"(?i).*\b(army|list|roster|force|forces|game|export|exported|edition|\d+th ed)\b")
_TALK = re.compile(
    r"(?i)[?!<>]|://|\d:\d\d|\b(i|i['’]\w+|you|we|hi|hello|thanks|cheers|thoughts|here['’]?s?|is|edit)\b"
)
_NUMBERED = re.compile(r"(?i)^(?:#(\d+)$|(\d)(?:st|nd|rd|th) warband|warband (\d+)(?:\ufe0f?\u20e3| ?\(\d+ ?/ ?\d+\)))")
_RULED = re.compile(r"[*=#_~-]{3,} .* [*=#_~-]{3,}")
_NEXT_ENTRY = re.compile(r"(?<=\d); (?=\d+x? [^\W\d].*\d)")  # as in "Warband 1: Captain 60; 6 Spears 48"
_DEAREST_ITEM = 100  # points
_MOST_WORDS = 9  # in a name; more is a sentence
_LONGEST_LINE = 400
_AN_UPGRADE = "The lines straight below it are taken as its upgrades, not as more models."


class Said(NamedTuple):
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
        chatty = chatty or re.search(r"\d:\d\d(:\d\d)? ?[AP]M|^Quote\b", self.text)
        return (
            len(name.split()) > _MOST_WORDS or bool(chatty) or self.text.endswith("?") or len(self.text) > _LONGEST_LINE
        )

    @property
    def is_heading(self) -> bool:
        name, parts = bare(self.parts.name), self.parts
        # A ruled heading may count its choices, as in "*** 2 Core units ***".
        counts = parts.count and not (_RULED.fullmatch(self.line.text) and not parts.amounts)
        if counts or parts.options or parts.figures or TOTAL.match(self.text):
            return False
        return bool(re.fullmatch(SECTIONS, name) or WARBAND.fullmatch(name)) or (
            self.text.endswith(":") and not parts.amounts and not self.is_talk
        )


def said_in(lines: Sequence[Line]) -> Iterator[Said]:
    dashed = sum(line.text.startswith("-") for line in lines) > 1  # so "-20 Spears" has a bullet, and no minus
    for line in without_tables(lines):
        text, bulleted = unmarked(re.sub("^-", "- " if dashed else "-", line.text[: _LONGEST_LINE + 10]))
        text, detached = re.subn(r"(?i)^det(?:achment|\.)(?: ?\d:|[: ]+(?:of |- )?)", "", text)
        text = _NUMBERED.sub(
            lambda found: f"Warband {next(filter(None, found.groups()))}",
            line.text if re.fullmatch(r"#\d+", line.text) else text,
        )
        # "Core: 20 Spears" is a heading and a unit.
        head, _, rest = text.partition(": ")
        inline = re.fullmatch(SECTIONS, bare(head)) or WARBAND.fullmatch(bare(head))
        named = inline and re.search(r"[^\W\d]{3}", re.sub(f"(?i){POINTS}|models", "", rest))
        for each in filter(None, [f"{head}:", *_NEXT_ENTRY.split(rest)] if named else [text]):
            with reading(line.place):
                is_tally = TOTAL.match(each) or TALLY.match(each)
                yield Said(
                    line,
                    each,
                    bulleted + line.indented,
                    TypedLine() if is_tally else taken_apart(each.strip()),
                    bool(detached),
                )


def _is_upgrade(said: Said, above: Said) -> bool:
    """A priced line such as "Shields - 15", straight below a unit with its own price."""
    parts, name = said.parts, said.parts.name
    if parts.count or parts.figures or {*parts.options} - {name} or len(parts.amounts) != 1 or not above.parts.amounts:
        return False
    small = parts.amounts[0].value <= (5 * (above.parts.count or 0) if is_plural(name) else _DEAREST_ITEM)
    return said.depth == above.depth and small and bool(office_of(name) or is_an_item(name) or is_a_banner(name))


def _is_equipment(name: str) -> bool:
    """By its name alone, which a "Stone Thrower" or a "Shaman level 2" is not."""
    opens = re.match(r"(?i)(with|w/|(wizard )?(level|lvl))\b", name)
    return bool(opens or office_of(name) or is_an_item(name)) and not bulk_of(name)


def _lists_options(said: Said, priced: bool) -> bool:
    """As "Gutlord, musician, standard" does, with no number of its own, below a unit that has its price."""
    parts = said.parts
    return not (parts.count or parts.amounts or parts.figures) and priced and any(map(_is_equipment, parts.options))


def _with_its_size(above: Said, said: Said) -> Said | None:
    """ "20 models, shields" below "Spearmen" is about them, and no total."""
    own = above.parts
    if (
        own.count
        or above.is_heading
        or not any(map(is_plural, own.name.split()))
        or not re.match(rf"(?i)\d+ ?{MODELS}\b", said.text)
    ):
        return None
    with reading(said.line.place):
        more = taken_apart(f"{own.name}; {said.text}")
    return above._replace(
        parts=evolve(own, count=more.count, options=own.options + more.options, amounts=own.amounts + more.amounts)
    )


def with_options(lines: Sequence[Said]) -> list[Said]:
    """A line of wargear, or of points alone, belongs to the unit above it."""
    merged: list[Said] = []
    costs_below = False  # units have their costs on lines of their own, so the last such line is no total
    for before, said, after in zip([*lines[:1], *lines], lines, [*lines[1:], *lines[-1:]], strict=False):
        above, parts = merged[-1] if merged else None, said.parts
        if above and (sized := _with_its_size(above, said)):
            merged[-1] = sized
            continue
        if above and above.parts.name and not (above.is_heading or above.is_talk or said.is_heading or said.is_talk):
            hangs = said.depth > above.depth and not said.detached and not (parts.figures and parts.name)
            gear = is_gear(parts.name, parts.count, above.parts.count or 1) or (
                not parts.count and is_mount(parts.name)
            )
            gear = gear or bool(CREW.fullmatch(bare(parts.name)))
            lone = not parts.count and (not above.parts.figures.get("might") or not parts.amounts)
            cost = not parts.name and not parts.count and parts.has_figure and not above.parts.amounts
            loose = (
                not parts.count
                and not parts.amounts
                and (_is_equipment(parts.name) or CREW.fullmatch(bare(parts.name)))
            )
            priced = bool(above.parts.amounts or (after.parts.amounts and not after.parts.name))
            upgrade = said.line.number == before.line.number + 1 and (
                _is_upgrade(said, above) or (not loose and not hangs and _lists_options(said, priced))
            )
            costs_below |= cost and said is not lines[-1]
            if (hangs and parts.name and (gear or lone)) or loose or upgrade or (cost and costs_below):
                words = [f"{parts.count}x {parts.name}" if parts.count else parts.name] * bool(parts.name)
                amounts = [amount._replace(is_points=True, on_top=upgrade) for amount in parts.amounts]
                more = evolve(
                    above.parts,
                    options=[*above.parts.options, *words, *parts.options][:60],
                    amounts=[*above.parts.amounts, *amounts][:60],
                    figures=above.parts.figures | parts.figures,
                    doubt=_AN_UPGRADE if upgrade else above.parts.doubt,
                )
                merged[-1] = above._replace(parts=more)
                continue
        merged.append(said)
    return merged


def afterword(lines: Sequence[Said]) -> int:
    """Where the remarks, spare units and signature begin that follow a list's only total."""
    units = [n for n, said in enumerate(lines) if said.parts.name and said.parts.has_figure]
    totals = [n for n, said in enumerate(lines) if TOTAL.match(said.text) and units and n > units[0]]
    if not totals or any(totals[0] < n < totals[-1] for n in units) or lines[totals[-1]].text.lower().startswith("sub"):
        return len(lines)
    later = sum(n > totals[-1] for n in units)
    goes_on = any(re.fullmatch(f"{SECTIONS}|{WARBAND.pattern}", bare(said.parts.name)) for said in lines[totals[-1] :])
    return len(lines) if goes_on or 2 * later >= len(units) else totals[-1] + 1


def is_title(first: Said, rest: Sequence[Said]) -> bool:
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
    equipped = any(_is_equipment(option) or is_mount(option) for option in parts.options)
    looks_like_a_limit = cost % 50 == 0 and cost >= (1000 if equipped and others else 300)
    return looks_like_a_limit and (
        cost >= 1000
        or not others
        or others <= cost >= 500
        or (others < cost * 1.5 and gaps[0])
        or 0 < cost - others < cost / 20
    )
