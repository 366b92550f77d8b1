"""Bases that could not stand where the board has them."""

from threeway_board._geometry.crowd import overlapping
from threeway_board._model.game import Game
from threeway_board._model.memo import remember_last


@remember_last
def faults(game: Game) -> dict[int, str]:
    """What is wrong, by model id."""
    models = game.on_board
    footprints = [model.footprint for model in models]
    found = {models[index].id: "overlapping" for index in overlapping(footprints)}
    table = game.table
    return found | {m.id: "off the table" for m, f in zip(models, footprints, strict=True) if not table.holds(f)}
