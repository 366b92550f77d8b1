"""How far a body can go before it runs into something."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from threeway_board._geometry.base import Point
from threeway_board._geometry.on_demand import shapely
from threeway_board._geometry.outline import Outline, gap, overlap

_STRIDE = 0.1  # along something that it touches; nothing on a table is thinner than this and a base together
_HALVINGS = 32


class Motion(NamedTuple):
    """For each inch: a shift, or a turn about a pivot."""

    shift: Point = Point(0, 0)
    degrees: float = 0.0
    pivot: Point = Point(0, 0)


def free_run(
    body: Sequence[Outline], motion: Motion, inches: float, obstacles: Sequence[Outline], over: bool = False
) -> tuple[float, int | None]:
    """The inches that it goes, and which obstacle stops it. One that it overlaps at the start stops nothing.

    With `over`, only what it would land on can stop it.
    """
    parts = [each for each in body if each.radius]
    parts += [Outline(shapely.union_all(plates))] if (plates := [o.core for o in body if not o.radius]) else []
    left, top, right, bottom = shapely.total_bounds([each.core for each in parts])
    lever = max(math.dist(motion.pivot, (x, y)) for x in (left, right) for y in (top, bottom))
    speed = math.hypot(*motion.shift) + abs(math.radians(motion.degrees)) * lever

    def after(gone: float) -> list[Outline]:
        turned = ((shapely.affinity.rotate(o.core, motion.degrees * gone, motion.pivot), o.radius) for o in parts)
        return [
            Outline(shapely.affinity.translate(c, motion.shift.x * gone, motion.shift.y * gone), r) for c, r in turned
        ]

    lines = [gap(parts, [each]) for each in obstacles]
    near = [n for n, line in enumerate(lines) if line.distance <= speed * inches and not line.overlap]
    if over:
        near = [n for n in near if gap(after(inches), [obstacles[n]]).overlap]
    shapes, gone, clear = [obstacles[n] for n in near], 0.0, min((lines[n].distance for n in near), default=math.inf)
    while near and gone < inches:
        tried = min(inches, gone + max(clear, _STRIDE) / speed)
        if not (line := gap(after(tried), shapes)).overlap:
            gone, clear = tried, line.distance
            continue
        struck = [n for n in near if any(overlap(part, obstacles[n]) for part in after(tried))]
        for _ in range(_HALVINGS):
            middle = (gone + tried) / 2
            blocked = gap(after(middle), [obstacles[n] for n in struck]).overlap
            gone, tried = (gone, middle) if blocked else (middle, tried)
        return gone, min(struck, key=lambda n: gap(after(gone), [obstacles[n]]).distance)
    return inches, None
