"""A player's itemised victory points."""

import attrs


@attrs.frozen
class ScoreLine:
    label: str
    points: int


@attrs.frozen
class Score:
    lines: tuple[ScoreLine, ...]
    in_range: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)
