"""Players and armies kept for next time. They are ordinary saved games."""

import contextlib
from pathlib import Path

from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.line_up import field_all
from threeway_board._model.scenario import Rules
from threeway_board._storage.files import write_atomically
from threeway_board._storage.locations import data_folder
from threeway_board._storage.saved_game import SUFFIX, encode_game, load_game


def _last(rules: Rules) -> Path:
    return data_folder() / f"last-{rules}{SUFFIX}"


def remember_line_up(game: Game) -> None:
    with contextlib.suppress(BadInput):
        write_atomically(
            _last(game.scenario.rules), encode_game(field_all(Game(game.scenario), game)), make_folder=True
        )


def last_line_up(rules: Rules) -> Game | None:
    try:
        return load_game(_last(rules))
    except BadInput:
        return None
