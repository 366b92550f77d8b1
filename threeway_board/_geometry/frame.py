"""The rectangle that a block stands in."""

import math
from typing import NamedTuple

from threeway_board._geometry.base import Point


class Frame(NamedTuple):
    front: Point  # the middle of the front edge
    facing: float
    width: float
    depth: float

    @property
    def centre(self) -> Point:
        return self.front.stepped(self.facing, 0, -self.depth / 2)

    def corner(self, side: int, rear: bool = False) -> Point:
        """-1 is the left corner and 1 the right."""
        return self.front.stepped(self.facing, side * self.width / 2, -self.depth * rear)

    @property
    def corners(self) -> list[Point]:
        """In one go, since a search asks for a great many."""
        (x, y), sin, cos = self.front, math.sin(angle := math.radians(self.facing)), math.cos(angle)
        dx, dy, back_x, back_y = cos * self.width / 2, sin * self.width / 2, x - sin * self.depth, y + cos * self.depth
        return [
            Point(x - dx, y - dy),
            Point(x + dx, y + dy),
            Point(back_x + dx, back_y + dy),
            Point(back_x - dx, back_y - dy),
        ]

    def pivot(self, side: int) -> Point:
        """A front corner, or for 0 the centre."""
        return self.corner(side) if side else self.centre

    def shifted(self, right: float, forward: float) -> "Frame":
        return Frame(self.front.stepped(self.facing, right, forward), *self[1:])

    def turned(self, side: int, degrees: float) -> "Frame":
        """Clockwise, about that pivot."""
        back = (-side * self.width / 2, 0) if side else (0, self.depth / 2)
        facing = (self.facing + degrees) % 360
        return Frame(self.pivot(side).stepped(facing, *back), facing, self.width, self.depth)

    def leading_with(self, quarter_turns: int) -> "Frame":
        """The same ground, with another side for its front."""
        width, depth = (self.depth, self.width) if quarter_turns % 2 else (self.width, self.depth)
        facing = (self.facing + 90 * quarter_turns) % 360
        return Frame(self.centre.stepped(facing, 0, depth / 2), facing, width, depth)

    def nearest_to(self, point: Point) -> Point:
        right, forward = point.seen_from(self.front, self.facing)
        return self.front.stepped(
            self.facing, min(max(right, -self.width / 2), self.width / 2), min(max(forward, -self.depth), 0)
        )

    def aimed(self, side: int, target: Point, to_the_right: float) -> float | None:
        """The facing, after turning about that pivot, that has the target ahead and so far right of its middle."""
        pivot = self.pivot(side)
        aside, apart = to_the_right - side * self.width / 2, math.dist(pivot, target)
        return bearing(pivot, target) - math.degrees(math.asin(aside / apart)) if abs(aside) < apart else None


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end.x - start.x, start.y - end.y))
