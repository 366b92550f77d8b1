"""What happens next, as data. The turn card only draws this; rules open no dialogs."""

import random
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

import attrs

from threeway_board._model.game import Game


class Errand(Enum):
    """Something that takes a form or the board, which the window must supply."""

    SET_UP = auto()
    REPORT = auto()
    PAST_TURNS = auto()
    PRECISION = auto()
    TAPE = auto()
    SETTLE = auto()
    BRING_ARMY = auto()
    KEEP_ARMY = auto()
    CASUALTIES = auto()
    RING_COUNTS = auto()
    ARRIVAL_POINT = auto()
    SECTORS = auto()
    DRAFTS = auto()
    PLANS = auto()
    PLACE_NEXT = auto()
    RESERVES = auto()
    RESERVE_ENTERS = auto()
    TREASURE = auto()
    LOSSES = auto()
    FLEE = auto()
    JOIN = auto()
    POOLS = auto()
    COMBAT = auto()
    MANUAL_LINES = auto()


class Choice(NamedTuple):
    label: str
    do: Callable[[Game], Game] | Errand
    player: int | None = None


@attrs.frozen
class Prompt:
    stage: str
    title: str
    lines: tuple[str, ...] = ()
    player: int | None = None
    on_die: Callable[[Game, int], Game] | None = None
    die: int | None = None  # already rolled, though it may still be corrected
    main: Choice | None = None  # what Enter does
    others: tuple[Choice, ...] = ()
    on_board: Errand | None = None  # what a click on the board is wanted for


def throw(game: Game) -> tuple[Game, int]:
    dice = game.dice
    die = 1 + int(6 * random.Random(f"{dice.seed}/{dice.thrown}").random())
    return attrs.evolve(game, dice=attrs.evolve(dice, thrown=dice.thrown + 1)), die


def roll_on_screen(game: Game, on_die: Callable[[Game, int], Game]) -> Game:
    game, die = throw(game)
    return on_die(game.logged(f"The on-screen die shows {die}"), die)
