"""A copy of the game after every edit, and of each file as last saved.

Each opened game gets a folder of numbered states. Old states thin out rather than vanish, so the
autosaves never hold only the accident.
"""

import contextlib
import os
import shutil
import zlib
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from attrs import evolve

from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._storage.files import write_atomically
from threeway_board._storage.locations import data_folder
from threeway_board._storage.saved_game import SUFFIX, encode_game, load_game

_GAMES_KEPT = 20
_STATES_PER_DOUBLING = 8
_UNSAVED = "unsaved"


class State(NamedTuple):
    path: Path
    edit: str  # what had just been done
    when: datetime


class Autosave:
    def __init__(self) -> None:
        self.folder = data_folder() / "autosave" / f"{datetime.now():%Y%m%d-%H%M%S-%f}-{os.getpid()}"
        self._written: dict[int, Path] = {}
        self._count = 0
        self._photos: dict[bytes, str] = {}

    def record(self, game: Game, edit: str) -> None:
        """Raises BadInput if the state could not be written."""
        if self._count == 0:
            _forget_old_games()
        path = self.folder / f"{self._count:06} {quote(edit[:60], safe=' ')}{SUFFIX}"
        write_atomically(path, encode_game(self._with_photo_set_aside(game)), make_folder=True)
        self._written[self._count] = path
        self._count += 1
        for number in [number for number in self._written if not _worth_keeping(number, self._count)]:
            with contextlib.suppress(OSError):
                self._written.pop(number).unlink()

    def _with_photo_set_aside(self, game: Game) -> Game:
        """A photo is megabytes, so it is written once and each state holds only its file's name."""
        if game.photo is None:
            return game
        if game.photo.jpeg not in self._photos:
            name = f"photo-{len(self._photos)}.jpg"
            write_atomically(self.folder / name, game.photo.jpeg, make_folder=True)
            self._photos[game.photo.jpeg] = name
        return evolve(game, photo=evolve(game.photo, jpeg=self._photos[game.photo.jpeg].encode()))

    def mark_unsaved(self, unsaved: bool) -> None:
        mark_unsaved(self.folder, unsaved)


def _worth_keeping(number: int, count: int) -> bool:
    """The last eight states, every second one before those, then every fourth, and always the first."""
    return number % (1 << ((count - 1 - number) // _STATES_PER_DOUBLING).bit_length()) == 0


def mark_unsaved(folder: Path, unsaved: bool) -> None:
    """A mark left behind by a program that is no longer running means a crash."""
    with contextlib.suppress(OSError):
        if unsaved:
            (folder / _UNSAVED).touch()
        else:
            (folder / _UNSAVED).unlink(missing_ok=True)


def autosaved_games() -> list[Path]:
    """Their folders, newest first."""
    return sorted((data_folder() / "autosave").glob("2*"), reverse=True)


def unsaved_games() -> list[Path]:
    return [folder for folder in autosaved_games() if (folder / _UNSAVED).exists() and states_in(folder)]


def states_in(folder: Path) -> list[State]:
    """Newest first."""
    return [
        State(path, unquote(path.stem.partition(" ")[2]), datetime.fromtimestamp(path.stat().st_mtime))
        for path in sorted(folder.glob(f"*{SUFFIX}"), reverse=True)
    ]


def load_state(path: Path) -> Game:
    game = load_game(path)
    if game.photo is None:
        return game
    try:
        return evolve(game, photo=evolve(game.photo, jpeg=path.with_name(game.photo.jpeg.decode()).read_bytes()))
    except (OSError, ValueError):
        return evolve(game, photo=None).logged("The photograph could not be restored")


def _forget_old_games() -> None:
    for folder in autosaved_games()[_GAMES_KEPT:]:
        if not (folder / _UNSAVED).exists():
            shutil.rmtree(folder, ignore_errors=True)


def _backup_path(save: Path) -> Path:
    return data_folder() / "backups" / f"{save.stem[:60]}-{zlib.crc32(bytes(save.resolve())):08x}{SUFFIX}"


def keep_backup(game: Game, save: Path) -> None:
    with contextlib.suppress(BadInput):
        write_atomically(_backup_path(save), encode_game(game), make_folder=True)


def backup_of(save: Path) -> Game | None:
    """The game as it was when that file was last opened or saved here."""
    try:
        return load_game(_backup_path(save))
    except BadInput:
        return None
