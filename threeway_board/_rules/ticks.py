"""Boxes to tick on paper. What has already happened is ticked."""

from collections.abc import Collection

from threeway_board._model.army import Unit
from threeway_board._model.game import Game

_MOST = 120


def ticks(total: int, done: int = 0, bars: Collection[int] = (), shapes: str = "□■") -> str:
    """In fives, with a bar after each of those that matters."""
    if total > _MOST:
        return f"{done or '____'} of {total}"
    return "".join(
        shapes[n <= done] + ("|" if n in bars else "") + " " * (n % 5 == 0) for n in range(1, total + 1)
    ).strip()


def models_to_tick(game: Game, unit: Unit, bars: Collection[int] = ()) -> str:
    total = len(game.members(unit.id))
    return ticks(total, total - len(game.survivors(unit.id)), bars)
