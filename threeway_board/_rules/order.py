"""Naming the order of play by hand."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve

from threeway_board._model.game import Game
from threeway_board._model.words import listed, shortened
from threeway_board._rules.prompt import Choice

Settle = Callable[[Game, Sequence[int]], Game]


def order_text(game: Game) -> str:
    return listed((game.players[seat] for seat in game.order), "then")


def _name_next(player: int, settle: Settle, game: Game) -> Game:
    order = (*game.order, player)
    rest = [seat for seat in game.seats if seat not in order]
    return evolve(game, order=order) if len(rest) > 1 else settle(game, [*order, *rest])


def order_choices(game: Game, settle: Settle) -> tuple[Choice, ...]:
    """Naming the first and the second settles it."""
    unnamed = (seat for seat in game.seats if seat not in game.order)
    return tuple(Choice(shortened(game.players[seat], 16), partial(_name_next, seat, settle), seat) for seat in unnamed)
