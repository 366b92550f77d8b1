"""Victory points for the objective and for kills."""

from collections.abc import Sequence

from threeway_board._model.army import Model
from threeway_board._model.game import Game
from threeway_board._model.score import Score, ScoreLine
from threeway_board._model.words import counted
from threeway_board._rules.three_armies.ring import in_ring, ring_counts


def has_most(game: Game, counts: Sequence[int], player: int) -> bool:
    if counts[player] == 0 or counts[player] < max(counts):
        return False
    return counts.count(max(counts)) == 1 or game.scenario.house_rules.tie_for_most == "all"


def objective_lines(game: Game, counts: Sequence[int], player: int) -> list[ScoreLine]:
    battle, most = game.scenario.battle, has_most(game, counts, player)
    lines = [ScoreLine("Most models in the ring", battle.points_for_most)] if most else []
    if counts[player] and (game.scenario.house_rules.most_and_any_add_up or not most):
        lines.append(ScoreLine(f"In the ring ({counts[player]})", battle.points_for_any))
    return lines


def kills(game: Game, player: int) -> list[Model]:
    return [m for m in game.casualties if m.loss and m.loss.killer == player and m.player != player]


def kill_lines(game: Game, player: int) -> list[ScoreLine]:
    battle, lines = game.scenario.battle, []
    for_leader = battle.points_per_leader + battle.points_per_kill * game.scenario.house_rules.leader_is_also_a_kill
    killed = kills(game, player)
    for rival in game.seats:
        if number := sum(model.player == rival and not model.leader for model in killed):
            label = f"Killed {counted(number, 'model')} of {game.players[rival]}’s"
            lines.append(ScoreLine(label, number * battle.points_per_kill))
    return lines + [ScoreLine(f"Killed {game.label(m)}, the leader", for_leader) for m in killed if m.leader]


def scores(game: Game) -> tuple[Score, ...]:
    counts = ring_counts(game)
    return tuple(
        Score(
            (*objective_lines(game, counts, seat), *kill_lines(game, seat)),
            tuple(model.name for model in in_ring(game) if model.player == seat),
        )
        for seat in game.seats
    )
