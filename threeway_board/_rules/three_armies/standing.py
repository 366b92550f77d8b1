"""How a player or a warband stands, in a few words."""

from threeway_board._model.army import Unit
from threeway_board._model.game import Game
from threeway_board._model.words import counted
from threeway_board._rules.three_armies.arrivals import cannot_charge
from threeway_board._rules.three_armies.breaking import losses_left
from threeway_board._rules.three_armies.ring import ring_counts
from threeway_board._rules.three_armies.score import has_most, kills


def player_lines(game: Game, player: int) -> list[str]:
    counts, left = ring_counts(game), losses_left(game, player)
    most = " (most)" if has_most(game, counts, player) else ""
    typed = "" if game.battle.typed_counts[player] is None else " typed"
    return [
        f"{counts[player]}{typed} in the ring{most} · {len(kills(game, player))} killed",
        f"Breaks after {counted(left, 'more loss', 'more losses')}" if left else "Broken",
    ]


def unit_mark(game: Game, unit: Unit) -> str:
    return "no charge" if cannot_charge(game, unit) else ""
