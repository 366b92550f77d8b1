"""The frozen result, which is the same idea in both scenarios."""

from collections.abc import Sequence

from attrs import evolve

from threeway_board._model.game import Game
from threeway_board._model.progress import Step
from threeway_board._model.scenario import Rules
from threeway_board._model.score import Score
from threeway_board._model.words import listed
from threeway_board._rules.objection import unless
from threeway_board._rules.prompt import Choice, Errand, Prompt


def winners(game: Game, scores: Sequence[Score]) -> list[int]:
    """More than one share the result: those level with the best, or within the lead needed to win."""
    lead = game.scenario.house_rules.lead_to_win if game.scenario.rules is Rules.TREASURES else 0
    best = max(score.total for score in scores)
    return [seat for seat, score in enumerate(scores) if best - score.total < max(lead, 1)]


def outcome(game: Game, scores: Sequence[Score]) -> str:
    names = [game.players[seat] for seat in winners(game, scores)]
    return f"{names[0]} wins" if len(names) == 1 else f"{listed(names)} draw"


def _totals(game: Game, scores: Sequence[Score]) -> str:
    ranked = sorted(game.seats, key=lambda seat: -scores[seat].total)
    return ", ".join(f"{game.players[seat]} {scores[seat].total}" for seat in ranked)


def freeze(game: Game, scores: tuple[Score, ...]) -> Game:
    game = evolve(game, step=Step.OVER, result=scores)
    return game.logged(f"The game ends. {outcome(game, scores)}: {_totals(game, scores)}")


def reopen(game: Game) -> Game:
    return evolve(game, step=Step.LAST_CHECK, result=None).logged("The result is reopened for correction")


def end_early(game: Game) -> Game:
    return unless("The scenario does not end the game yet.", evolve(game, step=Step.LAST_CHECK))


def result_prompt(game: Game, result: Sequence[Score]) -> Prompt:
    won = winners(game, result)
    return Prompt(
        "Result",
        outcome(game, result),
        (_totals(game, result),),
        player=won[0] if len(won) == 1 else None,
        others=(Choice("Past turns…", Errand.PAST_TURNS), Choice("Report…", Errand.REPORT), Choice("Reopen", reopen)),
    )
