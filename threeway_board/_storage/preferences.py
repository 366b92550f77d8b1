"""Small things remembered between runs. Losing them is never worth an error."""

import contextlib
from pathlib import Path
from typing import Annotated

import attrs
import msgspec

from threeway_board._model.errors import BadInput
from threeway_board._model.words import Units
from threeway_board._storage.files import read_bytes, write_atomically
from threeway_board._storage.locations import data_folder

_RECENT_GAMES = 6


@attrs.frozen
class Preferences:
    recent: tuple[str, ...] = ()
    units: Units = Units.INCHES
    bar_mm: Annotated[float, msgspec.Meta(ge=50, le=300)] | None = None  # the scale bar, as the tags were printed


def load_preferences() -> Preferences:
    try:
        return msgspec.json.decode(read_bytes(data_folder() / "preferences.json"), type=Preferences)
    except (BadInput, ValueError, RecursionError, msgspec.DecodeError):
        return Preferences()


def store_preferences(preferences: Preferences) -> None:
    with contextlib.suppress(BadInput, UnicodeError):
        write_atomically(data_folder() / "preferences.json", msgspec.json.encode(preferences), make_folder=True)


def note_recent(path: Path) -> None:
    preferences = load_preferences()
    recent = dict.fromkeys([str(path.resolve()), *preferences.recent])
    store_preferences(attrs.evolve(preferences, recent=tuple(recent)[:_RECENT_GAMES]))
