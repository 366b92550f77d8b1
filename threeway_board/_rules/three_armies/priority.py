"""Priority: highest roll first. Tied players, and only they, roll again."""

from collections.abc import Sequence

from attrs import evolve

from threeway_board._model.game import Game
from threeway_board._model.progress import BattleState, Step
from threeway_board._rules.order import order_text


def still_to_roll(game: Game) -> list[int]:
    """Everyone whose rolls so far do not yet tell them from another player."""
    rolls = game.battle.priority_rolls
    level = [p for p in game.seats if any(q != p and rolls[q][: len(rolls[p])] == rolls[p] for q in game.seats)]
    return sorted(level, key=lambda seat: len(rolls[seat]))


def roll_priority(game: Game, die: int) -> Game:
    roller = still_to_roll(game)[0]
    rolls = tuple((*own, die) if seat == roller else own for seat, own in enumerate(game.battle.priority_rolls))
    verb = "rerolls" if len(rolls[roller]) > 1 else "rolls"
    game = evolve(game, order=(), battle=evolve(game.battle, priority_rolls=rolls))
    game = game.logged(f"{game.players[roller]} {verb} {die} for priority")
    if still_to_roll(game):
        return game
    return settle(game, sorted(game.seats, key=lambda seat: rolls[seat], reverse=True))


def settle(game: Game, order: Sequence[int]) -> Game:
    battle = evolve(game.battle, priority_rolls=BattleState().priority_rolls)
    game = evolve(game, order=tuple(order), step=Step.MOVEMENT, battle=battle)
    return game.logged(f"Priority: {order_text(game)}")
