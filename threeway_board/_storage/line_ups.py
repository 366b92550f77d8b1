"""Players and armies kept for next time. They are ordinary saved games."""

import contextlib
from pathlib import Path
from urllib.parse import quote, unquote

from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.line_up import field_all, field_army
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


def _kept(rules: Rules, name: str) -> Path:
    return data_folder() / "armies" / rules / f"{quote(name[:60], safe=' ')[:200]}{SUFFIX}"


def keep_army(game: Game, player: int, name: str) -> None:
    army = field_army(Game(game.scenario), 0, game, player)
    write_atomically(_kept(game.scenario.rules, name), encode_game(army), make_folder=True)


def kept_armies(rules: Rules) -> list[str]:
    return sorted(unquote(path.stem) for path in _kept(rules, "").parent.glob(f"*{SUFFIX}"))


def load_kept_army(rules: Rules, name: str) -> Game:
    """The army is the first player's."""
    return load_game(_kept(rules, name))


def forget_army(rules: Rules, name: str) -> None:
    with contextlib.suppress(OSError):
        _kept(rules, name).unlink()
