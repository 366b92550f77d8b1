"""Recording who killed what. Scores and breaking are worked out from these facts."""

from collections.abc import Sequence

from attrs import evolve

from threeway_board._model.army import Loss
from threeway_board._model.game import Game
from threeway_board._model.words import counted


def kill(game: Game, ids: Sequence[int], killer: int | None) -> Game:
    """A model that flees or dies to its own side scores for nobody."""
    victims = [model for model in map(game.model, ids) if model.loss is None]
    if not victims:
        return game
    last = max((model.loss.number for model in game.models if model.loss), default=0)
    game = game.with_models(
        evolve(model, loss=Loss(None if killer == model.player else killer, game.turn, last + n))
        for n, model in enumerate(victims, 1)
    )
    for seat in game.seats:
        if lost := [model for model in victims if model.player == seat]:
            what = lost[0].name if len(lost) == 1 else counted(len(lost), "model")
            by = "; nobody scores" if killer in (None, seat) else f" to {game.players[killer or 0]}"
            game = game.logged(f"{game.players[seat]} loses {what}{by}")
    return game


def correct_killer(game: Game, ids: Sequence[int], killer: int | None) -> Game:
    """The loss keeps its turn, so everything that followed from it stays as it was."""
    for model in map(game.model, ids):
        credited = None if killer == model.player else killer
        if model.loss and model.loss.killer != credited:
            name = "nobody" if credited is None else game.players[credited]
            game = game.with_models([evolve(model, loss=evolve(model.loss, killer=credited))])
            game = game.logged(f"Correction: {game.label(model)}, lost on turn {model.loss.turn}, counts for {name}")
    return game


def put_back(game: Game, ids: Sequence[int]) -> Game:
    for model in map(game.model, ids):
        if model.loss:
            game = game.with_models([evolve(model, loss=None, wounds_lost=0)]).logged(
                f"Correction: {game.label(model)} never died"
            )
    return game
