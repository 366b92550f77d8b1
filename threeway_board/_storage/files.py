"""Bounded reads and atomic writes."""

import codecs
import contextlib
import os
import re
import stat
from pathlib import Path

from threeway_board._model.errors import BadInput
from threeway_board._model.limits import MOST_BYTES

_CHAT_FENCE = re.compile(r"^```\w{0,12} ?$", re.MULTILINE)  # comes along when text is copied from a chat
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def check_size(size: int, most: int = MOST_BYTES) -> None:
    if size > most:
        raise BadInput(f"larger than the limit of {most // 2**20} MB")


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}") from None
    check_size(len(data), most)
    if not data.strip():
        raise BadInput("the file is empty")
    return data


def _encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    # UTF-16 without a mark shows as a zero in every other byte.
    head = data[:200]
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if high_bytes.count(0) > len(head) / 3:
            return [encoding]
    return ["utf-8", "cp1252"]


def decode(data: bytes) -> str:
    """Text with plain newlines, from UTF-8, UTF-16 or Windows-1252."""
    for encoding in _encodings(data):
        with contextlib.suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return _CHAT_FENCE.sub("", text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    raise BadInput("not a text file, or cut short in the middle of a letter")


def write_atomically(path: Path, data: bytes, *, make_folder: bool = False) -> None:
    """The file holds either all the old bytes or all the new ones, whatever happens."""
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        _replace(path.resolve(), data)
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from None


def _replace(target: Path, data: bytes) -> None:
    if target.exists() and not target.is_file():
        raise OSError(0, "it is not an ordinary file")
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
