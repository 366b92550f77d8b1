"""Who is within scoring range of the objective's centre."""

from threeway_board._geometry.crowd import may_reach
from threeway_board._geometry.outline import distance, outline_of, spot
from threeway_board._geometry.tolerance import within
from threeway_board._model.army import Model
from threeway_board._model.game import Game
from threeway_board._model.memo import remember_last


@remember_last
def in_ring(game: Game) -> list[Model]:
    centre, reach = game.table.centre, game.scenario.battle.objective_range
    objective = spot(centre)
    near = (model for model in game.on_board if may_reach(model.footprint, centre, reach))
    return [model for model in near if within(distance(outline_of(model.footprint), objective), reach)]


def ring_counts(game: Game) -> list[int]:
    return [sum(model.counts_as for model in in_ring(game) if model.player == seat) for seat in game.seats]
