"""What happens next, as data. The turn card only draws this; rules open no dialogs."""

from typing import NamedTuple

import attrs
from msgspec.structs import replace

from threeway_board._rules.action import Action, Roll


class Errand(NamedTuple):
    """Something that takes a form or the board, which whoever draws the card must supply."""

    name: str


SET_UP_FORM, REPORT, PAST_TURNS, LOG, PICK_SECTORS = map(Errand, ("set-up", "report", "past-turns", "log", "sectors"))


class Choice(NamedTuple):
    label: str
    do: Action | Errand
    player: int | None = None


@attrs.frozen
class Card:
    stage: str
    title: str
    lines: tuple[str, ...] = ()
    player: int | None = None
    roll: Roll | None = None  # the roll that is wanted; its die is filled in by `rolled`
    die: int | None = None  # already rolled, though it may still be corrected
    main: Choice | None = None  # what Enter does
    others: tuple[Choice, ...] = ()
    on_board: Errand | None = None  # what a click on the board is wanted for

    def rolled(self, die: int, on_screen: bool = False) -> Roll | None:
        return self.roll and replace(self.roll, die=die, on_screen=on_screen)
