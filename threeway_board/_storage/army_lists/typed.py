"""A list typed by hand: "Captain, 2 Might" starts a warband, and "12 Warriors" joins it."""

import itertools
import re
from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve

from threeway_board._model.army_list import ArmyList, ListedUnit, Profile, Troop
from threeway_board._model.errors import BadInput, quoted, reading
from threeway_board._model.muster import check_room_for
from threeway_board._model.spelling import parse_base, parse_characteristic, parse_length
from threeway_board._storage.army_lists.common import Line, looks_mounted, models_in, points_in

_NUMBER = r"-?(?:\d+ \d/\d|\d+(?:[.,]\d+)?[¼-¾]?|nan\b|inf\b)"
_INCH = r""" ?(?:inches\b|inch\b|in\b|cm\b|"|''|″|”)"""
_PAIR = rf"{_NUMBER} ?(?:mm)? ?[x×] ?{_NUMBER}(?: ?mm)?"
_BASE = rf"(?:oval )?(?:{_PAIR}|{_NUMBER} ?mm\b)(?: (?:oval|round|square))?"


def _either_way(words: str, letter: str = "") -> str:
    """ "2 Might" or "Might 2"; "Strength 4" or "S4"."""
    short = rf"|{letter} ?({_NUMBER})" if letter else ""
    return rf"(?:{words})[:=]? ?({_NUMBER})|({_NUMBER}) ?(?:{words})\b{short}"


_DETAILS: dict[str, tuple[str, Callable[[str], object]]] = {
    "base": (rf"(?:bases?:? ?)?({_BASE})(?: bases?)?|bases?:? ?({_NUMBER})", parse_base),
    "points": (r"(-?\d[\d,.]*) ?(?:points?|pts?)\b\.?|(?:points|pts):? ?(-?\d[\d,.]*)", points_in),
    "might": (_either_way("might"), parse_characteristic),
    "will": (_either_way("will"), parse_characteristic),
    "fate": (_either_way("fate"), parse_characteristic),
    "move": (
        rf"(?:movement|move|m)[:=]? ?({_NUMBER}(?:{_INCH})?)|({_NUMBER}{_INCH})(?: move)?|({_NUMBER}) move\b",
        parse_length,
    ),
    "strength": (_either_way("strength", "s"), parse_characteristic),
    "wounds": (_either_way("wounds?", "w"), parse_characteristic),
    "leadership": (_either_way("leadership", "ld"), parse_characteristic),
}
_PATTERNS = {key: re.compile(rf"(?<![\w.])(?:{pattern})", re.IGNORECASE) for key, (pattern, _) in _DETAILS.items()}
# A comma between two digits is a decimal mark.
_SEPARATORS = re.compile(r"(?<!\d),|,(?!\d)|[;|()\[\]]| [-–] |:$")
_BARE_COMMA = re.compile(r"[^\d\s],\S")  # the line is from a spreadsheet, so every comma separates
_IN_BRACKETS = re.compile(r"[(\[](\d{1,6})[)\]]")
_AND_MORE = re.compile(
    r"(?<=[^\W\d]) (?:and|\+|&) (?=\d+x? (?!might|will\b|fate\b|wounds?|points|pts)[^\W\d])", re.IGNORECASE
)
_COUNTED = re.compile(r"(-?\d[\d,.]*)(?: ?[x×] | |[x×](?=[A-Z]))(.+)|(.+?) [x×] ?(-?\d+)", re.IGNORECASE)
_SECTIONS = ("lords", "heroes", "characters", "core", "special", "rare")  # headings that gather no warband
_HEADING = re.compile(rf"((?:warband|unit) ?\d{{0,3}}|{'|'.join(_SECTIONS)}):?|([^:,;\d]+):", re.IGNORECASE)
_TITLE = re.compile(r"#|.*\b(army|list|roster|force|forces|game|export|exported)\b", re.IGNORECASE)
_TOTAL = re.compile(r"total\b(?:.*?(\d[\d,.]*) ?(?:points|pts).*|\D*(\d[\d,.]*)|.*)", re.IGNORECASE)
_LEADS = {"leader", "general", "army leader"}
_MOST_WORDS = 9  # in a name; more is a sentence
_LONGEST_LINE = 300
_LARGEST_UNIT = 50  # a larger number in brackets is taken as points


def _take_details(part: str, found: dict[str, Any]) -> str:
    """What is left of the text once the figures are taken out of it."""
    for key, pattern in _PATTERNS.items():
        if match := pattern.search(part):
            found[key] = _DETAILS[key][1](next(filter(None, match.groups())))
            part = f"{part[: match.start()]} {part[match.end() :]}"
    return " ".join(part.split()).strip('" ')


def _troop(line: Line, unread: list[str], notes: list[str]) -> tuple[Troop, float | None, bool] | None:
    """The troop, its points, and whether the line had any figure at all. None if it is not understood."""
    found: dict[str, Any] = {}
    text = re.sub(r"(?i)^([-*•·]|\d{1,2}[.)]|(warband|unit)( of| \d+:)) ", "", line.text)
    text = text.replace(",", ";") if _BARE_COMMA.search(text) else text
    if bare := _IN_BRACKETS.search(text):
        is_cost = int(bare[1]) > _LARGEST_UNIT or text[0].isdigit()
        text = text.replace(bare[0], f"({bare[1]} points)") if is_cost else text
        notes.append(f"{line.place}: {bare[0]} is taken as {'points' if is_cost else 'the number of models'}.")
    parts = [left for part in _SEPARATORS.split(text) if (left := _take_details(part, found))]
    numbers = [part for part in parts if re.fullmatch(r"[x×]?-?\d[\d.]*[x×]?|nan", part, re.IGNORECASE)]
    leader = any(part.lower() in _LEADS for part in parts[1:])
    name, *others = [p for n, p in enumerate(parts) if p not in numbers and not (n and p.lower() in _LEADS)] or [""]
    counted = _COUNTED.fullmatch(name)
    if counted:
        name, numbers = counted[2] or counted[3], [counted[1] or counted[4], *numbers]
    sentence = len(name.split()) > _MOST_WORDS or re.search(r"[?!=<>{}@]|://", name)
    if sentence or not any(map(str.isalpha, name)):
        return None
    count = models_in(numbers[0].strip("xX×")) if numbers else 1
    unread += [f"{line.place}: {quoted(part)}" for part in (*others, *numbers[1:])]
    has_figure, points = bool(numbers or found or leader), found.pop("points", None)
    return Troop(name, count, Profile(**found), leader, looks_mounted([line.text])), points, has_figure


def _is_title(lines: Sequence[Line]) -> bool:
    """By its words, or by being the only line set apart."""
    first = lines[0].text
    counted = _COUNTED.fullmatch(first.partition(",")[0]) and not re.match(
        r"[\d,.]+ ?(points?|pts?)\b", first, re.IGNORECASE
    )
    if (
        len(lines) < 2
        or counted
        or re.search(r"might|leader|general", first, re.IGNORECASE)
        or _HEADING.fullmatch(first)
    ):
        return False
    gaps = [later.number - earlier.number > 1 for earlier, later in itertools.pairwise(lines[:3])]
    plain = not any(pattern.search(first) for key, pattern in _PATTERNS.items() if key != "points")
    return bool(_TITLE.match(first)) or (plain and (gaps == [True, False] or not lines[1].text.strip("-=")))


def _is_total(units: Sequence[ListedUnit]) -> bool:
    """A first line such as "Mordor 750 pts" is a title if it is just what the rest cost."""
    rest = sum(unit.points or 0 for unit in units[1:])
    return sum(unit.models for unit in units) > 2 and units[0].models == 1 and 0 < rest == units[0].points


def read(lines: Sequence[Line]) -> ArmyList:
    check_room_for(len(lines) * 4 // 5)  # allowing for headings
    army = _read(lines, _is_title(lines))
    first = army.units[0].troops[0] if army.units else None
    if first and not army.name and not first.leader and first.profile == Profile() and _is_total(army.units):
        return _read(lines, titled=True)
    return army


def _read(lines: Sequence[Line], titled: bool) -> ArmyList:
    units: list[ListedUnit] = []
    unread: list[str] = []
    notes = [f"{lines[0].place} is taken as the army’s name, not as a model."] if titled else []
    stated, gathering, any_figure = None, False, False
    for line in (whole._replace(text=part) for whole in lines[titled:] for part in _AND_MORE.split(whole.text)):
        with reading(line.place):
            if len(line.text) > _LONGEST_LINE:
                unread.append(line.unread)
            elif total := _TOTAL.fullmatch(line.text):
                stated = points_in(number) if (number := total[1] or total[2]) else None
            elif heading := _HEADING.fullmatch(line.text.strip("#; ")):
                units.append(ListedUnit(heading[1] or heading[2], ()))
                gathering = units[-1].name.lower() not in _SECTIONS
            elif entry := _troop(line, unread, notes):
                troop, points, has_figure = entry
                any_figure |= has_figure
                captain = troop.profile.might is not None
                own_unit = line.text.lower().startswith("unit ") or (captain and units and units[-1].troops)
                unit = units.pop() if gathering and not own_unit else ListedUnit(troop.name, ())
                points = unit.points if points is None else points + (unit.points or 0)
                units.append(evolve(unit, troops=(*unit.troops, troop), points=points))
                gathering |= captain
                notes += [] if has_figure else [f"{line.unread} has no number, so it is taken as one model."]
            elif line.text.strip("-=`"):
                unread.append(line.unread)
    if not any_figure:
        raise BadInput(f'{lines[0].place}: not an army list. Type lines such as "12 Warriors" or "Captain, 2 Might"')
    name = lines[0].text.strip("#,; ") if titled else ""
    return ArmyList(name, "typed list", tuple(u for u in units if u.troops), stated, tuple(unread), tuple(notes))
