"""What the readers share."""

import difflib
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Annotated, NamedTuple, TypeVar

import msgspec
from attrs import evolve

from threeway_board._model.army_list import ListedUnit, Profile, Troop, plain
from threeway_board._model.errors import BadInput, quoted
from threeway_board._model.limits import LARGEST_NUMBER, MOST_MODELS
from threeway_board._model.spelling import key_of, parse_characteristic, parse_count, parse_length, parse_number

_Shape = TypeVar("_Shape")

Cost = Annotated[float, msgspec.Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Quantity = Annotated[int, msgspec.Meta(ge=0, le=LARGEST_NUMBER)]

_GENERAL = {"general", "army general", "the general", "général", "generale", "generał", "将军"}
_MOUNT = re.compile(
    r"\b(horse|warhorse|steed|warg|pony|goat|boar|camel|riders?|knights?|cavalry|chariots?)\b", re.IGNORECASE
)
_LONGEST_LINE = 3000
_MOST_LETTERS = 150 * MOST_MODELS


class Line(NamedTuple):
    number: int
    text: str
    indented: bool

    @property
    def place(self) -> str:
        return f"line {self.number}"

    @property
    def unread(self) -> str:
        return f"{self.place}: {quoted(self.text)}"


def lines_of(text: str) -> Iterator[Line]:
    """The lines that are not blank, with their spacing evened out."""
    if len(text) - sum(map(text.count, " \t\n")) > _MOST_LETTERS:
        raise BadInput(f"more than {_MOST_LETTERS:,} letters, which is past any list of {MOST_MODELS:,} models")
    # A chat may quote or indent the whole list.
    text = textwrap.dedent(re.sub(r"(?m)^> ?", "", text))
    for number, raw in enumerate(text.split("\n"), 1):
        if len(raw) > _LONGEST_LINE:
            raise BadInput(f"line {number}: longer than {_LONGEST_LINE:,} letters, so this is not an army list")
        if raw.strip(" \t\N{NO-BREAK SPACE},;"):
            yield Line(number, " ".join(raw.strip().replace("\t", "; ").split()), raw[0].isspace())


def shaped(data: object, shape: type[_Shape]) -> _Shape:
    """Check a JSON tree against a reader's own types. Numbers written as text are accepted."""
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at ")
        raise BadInput(f"{place.strip('`')[-120:] or 'top level'}: {cause[:200]}") from None


def points_in(text: str) -> float:
    """2,000 or 2000.0 or 12.5."""
    with suppress(BadInput):
        return parse_count(text)
    if not 0 <= (points := parse_number(text)) <= LARGEST_NUMBER:
        raise BadInput(f"{quoted(text)} is not a number of points")
    return plain(points)


def count_and_name(text: str) -> tuple[int, str]:
    """ "20 Spears" or "20x Spears". With no number it is one model."""
    if match := re.fullmatch(r"(-?\d[\d,.]*)(?: ?[x×] | )(.+)", text, re.IGNORECASE):
        return models_in(match[1]), match[2]
    return 1, text


def models_in(text: str) -> int:
    count = parse_count(text, 1)
    if count > MOST_MODELS:
        raise BadInput(f"{count:,} is more than the limit of {MOST_MODELS:,} models")
    return count


def split_options(text: str) -> list[str]:
    """At commas that are not inside brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth = max(0, depth + (letter in "([") - (letter in ")]"))
        if letter == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts if part.strip()]


def likeness(a: str, b: str) -> float:
    return difflib.SequenceMatcher(None, key_of(a)[:80], key_of(b)[:80]).ratio()


def resembles(a: str, b: str) -> bool:
    """ "Witch Elf" resembles "Witch Elves"."""
    return key_of(a) in key_of(b) or key_of(b) in key_of(a) or likeness(a, b) > 0.7


def looks_mounted(names: Iterable[str]) -> bool:
    """Only ever changes which base and Move the review table starts from."""
    return any(map(_MOUNT.search, names))


def with_command(unit: ListedUnit, options: Iterable[str]) -> ListedUnit:
    """A general is an option called just that; a unit may be named "General of…" without being one."""
    names = {key_of(re.split(r"[\[({]", option)[0]).strip("*_ ") for option in options}
    first = evolve(unit.troops[0], leader=unit.troops[0].leader or bool(names & _GENERAL))
    return evolve(
        unit,
        troops=(first, *unit.troops[1:]),
        standard=bool(names & {"standard bearer", "standard", "full command"}),
        battle_standard=bool(names & {"battle standard bearer", "battle standard"}),
    )


def warband(troops: Sequence[Troop], points: float | None = None) -> ListedUnit:
    """A warband goes by its captain's name."""
    return ListedUnit(troops[0].name, tuple(troops), points)


def characteristic(text: str) -> int | None:
    """None for a dash, a dice roll or anything else that is not a plain number."""
    with suppress(BadInput):
        return parse_characteristic(text.strip("* "))
    return None


def inches(text: str) -> float | None:
    with suppress(BadInput):
        return parse_length(text.strip("* ")) or None
    return None


class StatLine(NamedTuple):
    """One row of a Warhammer profile, as printed."""

    name: str
    move: str = ""
    strength: str = ""
    wounds: str = ""
    leadership: str = ""
    mount: bool = False


def combined(rows: Sequence[StatLine]) -> Profile:
    """One model's figures from the rows for its rider, mount and crew.

    The main row is the first with Wounds of its own. Later rows that also have them are champions,
    which change nothing.
    """
    main = next((row for row in rows if characteristic(row.wounds) and not row.mount), None)
    main = main or next((row for row in rows if characteristic(row.wounds)), None)
    if main is None:
        return Profile()
    parts = [row for row in rows if row is not main and (row.mount or not characteristic(row.wounds))]
    extra = sum(int(bonus[1]) for row in parts if (bonus := re.fullmatch(r"\(?\+(\d{1,2})\)?", row.wounds.strip())))
    movers = [row for row in parts if row.mount and inches(row.move)] or [main, *parts]
    return Profile(
        move=max(filter(None, (inches(row.move) for row in movers)), default=None),
        strength=max(filter(None, (characteristic(row.strength) for row in (main, *parts))), default=None),
        wounds=characteristic(str((characteristic(main.wounds) or 0) + extra)),
        leadership=max(filter(None, (characteristic(row.leadership) for row in (main, *parts))), default=None),
    )
