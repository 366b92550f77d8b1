"""What the window and the commands ask of whichever scenario is being played."""

from threeway_board._model.army import Unit
from threeway_board._model.game import Game
from threeway_board._model.scenario import Rules
from threeway_board._model.score import Score
from threeway_board._model.words import Units, counted, listed
from threeway_board._rules.ending import result_prompt
from threeway_board._rules.prompt import Prompt
from threeway_board._rules.sectors import own_edges
from threeway_board._rules.three_armies import score as battle_score
from threeway_board._rules.three_armies import turn as battle_turn
from threeway_board._rules.three_armies.arrivals import cannot_charge
from threeway_board._rules.three_armies.breaking import losses_left
from threeway_board._rules.three_armies.ring import ring_counts


def prompt(game: Game, units: Units = Units.INCHES) -> Prompt:
    if game.result:
        return result_prompt(game, game.result)
    return battle_turn.prompt(game, units)


def heading(game: Game, prompt: Prompt) -> str:
    return f"Turn {game.turn} · {prompt.stage}" if game.turn else prompt.stage


def scores(game: Game) -> tuple[Score, ...]:
    if game.result:
        return game.result
    if game.scenario.rules is Rules.TREASURES:
        return tuple(Score(()) for _ in game.seats)
    return battle_score.scores(game)


def standing(game: Game, player: int, units: Units) -> list[str]:
    """Two short lines for the player's card."""
    if game.scenario.rules is Rules.TREASURES:
        sectors = [str(index + 1) for index, owner in enumerate(game.owners) if owner == player]
        edge = sum(stretch.length for stretch in own_edges(game.table, game.owners, player))
        return [
            f"Sectors {listed(sectors)}" if sectors else "No sectors yet",
            f"{units.brief(edge)} of table edge",
        ]
    counts = ring_counts(game)
    most = " (most)" if battle_score.has_most(game, counts, player) else ""
    typed = "" if game.battle.typed_counts[player] is None else " typed"
    left = losses_left(game, player)
    return [
        f"{counts[player]}{typed} in the ring{most} · {len(battle_score.kills(game, player))} killed",
        f"Breaks after {counted(left, 'more loss', 'more losses')}" if left else "Broken",
    ]


def unit_mark(game: Game, unit: Unit) -> str:
    """A word or two that players must not forget about a unit this turn."""
    return "no charge" if cannot_charge(game, unit) else ""
