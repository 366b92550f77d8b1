"""Naming the order of play by hand."""

from collections.abc import Callable, Sequence

from attrs import evolve

from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.words import listed, shortened
from threeway_board._rules.action import Action
from threeway_board._rules.card import Choice


def order_text(game: Game) -> str:
    return listed((game.players[seat] for seat in game.order), "then")


def name_next(game: Game, player: int, settle: Callable[[Game, Sequence[int]], Game]) -> Game:
    """Naming the first and the second settles it."""
    if player in game.order:
        raise BadInput(f"{game.players[player]} is already first.")
    order = (*game.order, player)
    rest = [seat for seat in game.seats if seat not in order]
    return (
        evolve(game, order=order).logged(f"{game.players[player]} is first")
        if len(rest) > 1
        else settle(game, [*order, *rest])
    )


def order_choices(game: Game, action: Callable[[int], Action]) -> tuple[Choice, ...]:
    unnamed = (seat for seat in game.seats if seat not in game.order)
    return tuple(Choice(shortened(game.players[seat], 16), action(seat), seat) for seat in unnamed)
