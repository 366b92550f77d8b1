"""The end of a turn, kept so that players can look back. Kills carry their own turn, so they are not copied."""

import attrs

from threeway_board._model.layout import Layout
from threeway_board._model.limits import Count
from threeway_board._model.race import Treasure


@attrs.frozen
class FinishedTurn:
    turn: Count
    layout: Layout
    treasures: tuple[Treasure, Treasure]
    typed_counts: tuple[Count | None, ...]
    agreed_in_ring: tuple[tuple[int, bool], ...]  # by model id
