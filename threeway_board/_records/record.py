"""What all records share."""

from typing import Any

from msgspec import Struct

from threeway_board._model.evidence import Jpeg


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An unknown key is an error, and a key at its default is left out."""


class Album(dict[str, Jpeg]):
    """Photographs by their hash. Its two methods are the hooks that msgspec calls for a Jpeg."""

    def name(self, jpeg: Jpeg) -> str:
        if not isinstance(jpeg, Jpeg):
            raise TypeError(f"a {type(jpeg).__name__} cannot be written down")
        return self.setdefault(jpeg.digest, jpeg).digest

    def find(self, _: type, digest: Any) -> Jpeg:
        if not isinstance(digest, str) or digest not in self:
            raise ValueError("the photograph is missing")
        return self[digest]
