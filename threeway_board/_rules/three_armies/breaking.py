"""When a force breaks. Warbands still waiting count as present."""

from threeway_board._model.game import Game


def break_point(game: Game, player: int) -> int:
    """The number of losses that breaks the force."""
    starting = len(game.models_of(player))
    if game.scenario.house_rules.broken_at == "half":
        return max(1, (starting + 1) // 2)
    return starting // 2 + 1


def losses_left(game: Game, player: int) -> int:
    lost = sum(model.player == player for model in game.casualties)
    return max(0, break_point(game, player) - lost)


def broke_on(game: Game, player: int) -> int | None:
    """The turn in which the force broke. It is derived, so correcting a kill corrects this too."""
    turns = sorted(model.loss.turn for model in game.models_of(player) if model.loss)
    return next(iter(turns[break_point(game, player) - 1 :]), None)


def end_roll_due(game: Game) -> bool:
    delay = 1 if game.scenario.house_rules.first_end_roll == "next-turn" else 0
    return any((turn := broke_on(game, seat)) is not None and turn + delay <= game.turn for seat in game.seats)
