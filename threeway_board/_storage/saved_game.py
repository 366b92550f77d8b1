"""Saved games: versioned JSON holding one `Game`.

The keys are the model's field names. A test pins them, so a rename cannot slip into the format.
"""

import re
from pathlib import Path

import attrs
import msgspec

from threeway_board._model.errors import BadInput, reading
from threeway_board._model.game import Game
from threeway_board._storage.files import check_size, decode, read_bytes, write_atomically
from threeway_board._storage.integrity import check_integrity

VERSION = 1
SUFFIX = ".threeway"
_FORMAT = "threeway-board game"
_OPENING = f'{{"format":"{_FORMAT}","version":'.encode()


class DamagedSave(BadInput):
    """A saved game that cannot be opened, and so must not be overwritten."""


@attrs.frozen
class _Envelope:
    format: str = ""
    version: int = 0


@attrs.frozen
class _Contents:
    game: Game


def is_save(data: bytes) -> bool:
    """True even for one that is cut short, or has been through an editor."""
    plain = data.replace(b"\0", b"")
    return bool(re.search(rb'"format"\s*:\s*"threeway-board game"', plain)) or _OPENING.startswith(data or b"?")


def encode_game(game: Game) -> bytes:
    return _OPENING + b'%d,"game":%b}\n' % (VERSION, msgspec.json.encode(game))


def decode_game(data: bytes) -> Game:
    try:
        text = decode(data)
        envelope = msgspec.json.decode(text, type=_Envelope)
        if envelope.format != _FORMAT or envelope.version < 1:
            raise BadInput("it does not say which format it is in")
        if envelope.version <= VERSION:
            game = msgspec.json.decode(text, type=_Contents).game
            check_integrity(game)
            return game
    except RecursionError:
        raise DamagedSave("the saved game is damaged: it is nested too deeply") from None
    except (msgspec.DecodeError, BadInput) as error:
        cause = f"it is cut short after {len(data):,} bytes" if "truncated" in str(error) else str(error)[:300]
        raise DamagedSave(f"the saved game is damaged: {cause}") from None
    raise DamagedSave(
        f"saved by a newer Threeway Board (format {envelope.version}; this one reads up to {VERSION}). "
        "Update the program to open it"
    )


def load_game(path: Path) -> Game:
    with reading(path):
        return decode_game(read_bytes(path))


def protect_unreadable_save(path: Path) -> None:
    """A damaged or newer save may be all that is left of a game."""
    try:
        if path.is_file() and is_save(data := read_bytes(path)):
            decode_game(data)
    except DamagedSave as error:
        raise BadInput(f"{path}: not overwritten, choose another name ({error})") from None
    except BadInput:
        return


def save_game(game: Game, path: Path) -> None:
    data = encode_game(game)
    with reading(path):
        check_size(len(data))
    protect_unreadable_save(path)
    write_atomically(path, data)
