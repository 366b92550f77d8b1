"""What the window and the commands ask of whichever scenario is being played."""

from threeway_board._model.game import Game
from threeway_board._model.scenario import Rules
from threeway_board._model.score import Score
from threeway_board._model.words import Units, counted, listed
from threeway_board._rules.sectors import own_edges
from threeway_board._rules.three_armies import score as battle_score
from threeway_board._rules.three_armies.breaking import losses_left
from threeway_board._rules.three_armies.ring import ring_counts


def scores(game: Game) -> tuple[Score, ...]:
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
    return [
        f"{counts[player]} in the ring{most} · {len(battle_score.kills(game, player))} killed",
        f"Breaks after {counted(losses_left(game, player), 'more loss', 'more losses')}",
    ]
