"""How far the game has got. A pending choice is state, so saving and undo work between any two steps."""

from enum import StrEnum

import attrs

from threeway_board._model.limits import MOST_PLAYERS, Count, Die


class Step(StrEnum):
    SET_UP = "set-up"
    DRAFT = "draft"
    DEPLOYMENT = "deployment"
    PRIORITY = "priority"
    MOVEMENT = "movement"
    ARRIVALS = "arrivals"
    MAGIC = "magic"
    FIGHTING = "fighting"
    END_ROLL = "end-roll"
    LAST_CHECK = "last-check"
    OVER = "over"


@attrs.frozen
class Dice:
    """On-screen dice come from a seed and a counter, so undo gives no fresh roll."""

    seed: int = 0
    thrown: Count = 0


@attrs.frozen
class Arrival:
    unit: int
    die: Die | None = None
    might: int = 0  # added to the die

    def __attrs_post_init__(self) -> None:
        if self.die and not 1 <= self.die + self.might <= 6:
            raise ValueError("Might cannot take a roll outside 1 to 6")

    @property
    def roll(self) -> int | None:
        return None if self.die is None else self.die + self.might


@attrs.frozen
class BattleState:
    priority_rolls: tuple[tuple[Die, ...], ...] = ((),) * MOST_PLAYERS
    arrival: Arrival | None = None
    typed_counts: tuple[Count | None, ...] = (None,) * MOST_PLAYERS  # None counts from the board
    counts_typed_on: Count = 0  # which turn
