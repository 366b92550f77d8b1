"""When a force breaks. Warbands still waiting count as present."""

from threeway_board._model.game import Game


def break_point(game: Game, player: int) -> int:
    """The number of losses that breaks the force."""
    starting = len(game.models_of(player))
    if game.scenario.house_rules.broken_at == "half":
        return max(1, (starting + 1) // 2)
    return starting // 2 + 1


def losses_left(game: Game, player: int) -> int:
    lost = sum(model.loss is not None for model in game.models_of(player))
    return max(0, break_point(game, player) - lost)
