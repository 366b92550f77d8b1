"""The quickest course for a block among impassable terrain.

A block is no point: it pays for every wheel, and its rear swings out. So this is a best-first search over whole frames.
It wheels or reforms to face the goal or to pass a corner of terrain, and keeps its frontage. Every order is tested
against the terrain, so a course that is found can be marched. One that needs a shuffle in a tight place may be missed.
"""

import heapq
import itertools
import math
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from threeway_board._geometry.base import Point
from threeway_board._geometry.course import Course, Drill, Order, turns_for
from threeway_board._geometry.frame import Frame
from threeway_board._geometry.goals import Disc, Goal
from threeway_board._geometry.on_demand import np, shapely
from threeway_board._geometry.outline import area
from threeway_board._geometry.table import Table

_GRAZE = 1e-3  # a block may touch what it passes
_BERTH, _ROUGH_BERTH = 0.03, 0.3  # off a corner of terrain, and off a curve that is taken as a few corners
_SWING = 10  # degrees between the places tested in a wheel
_MOST_WHEEL = 200
_SHUFFLES = (1.5, 4.0)  # inches that it may step first, to have room to turn


class Field:
    """A table and what is solid on it."""

    def __init__(self, table: Table, pieces: Sequence[Sequence[Point]]) -> None:
        self.table, self._pieces = table, pieces
        shapes = [area(piece).core for piece in pieces]
        self._solid = shapely.union_all(shapes).buffer(-_GRAZE, join_style="mitre") if shapes else None
        self._box = table.box.grown(_GRAZE)
        shapely.prepare(self._solid)
        wider = shapely.union_all(
            [
                shape.buffer(_BERTH, join_style="mitre")
                if len(piece) <= 12
                else shape.buffer(_ROUGH_BERTH).simplify(_ROUGH_BERTH - _BERTH)
                for piece, shape in zip(pieces, shapes, strict=True)
            ]
        )
        self.corners: dict[Point, Point] = {}  # each with the unit vector that points into its piece
        for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(wider))):
            at = shapely.get_coordinates(ring)[:-1]
            back, on = (step / np.hypot(*step.T)[:, None] for step in (np.roll(at, n, 0) - at for n in (1, -1)))
            jutting = on[:, 0] * back[:, 1] - on[:, 1] * back[:, 0] > 1e-6
            for corner, (x, y) in zip(at[jutting].tolist(), (back + on)[jutting].tolist(), strict=True):
                if self._box.contains(Point(*corner)):
                    self.corners[Point(*corner)] = Point(x / math.hypot(x, y), y / math.hypot(x, y))

    def _strikes(self, frames: Sequence[Frame]) -> bool:
        if self._solid is None:
            return False
        corners = np.array([xy for frame in frames for corner in frame.corners for xy in corner]).reshape(-1, 4, 2)
        return bool(shapely.intersects(self._solid, shapely.polygons(corners)).any())

    def first_with_room(self, frames: Sequence[Frame]) -> Frame | None:
        if self._solid is None or not frames:
            return next(iter(frames), None)
        free = ~shapely.intersects(self._solid, shapely.polygons([frame.corners for frame in frames]))
        return frames[int(np.argmax(free))] if free.any() else None

    def excusing(self, frame: Frame) -> "Field":
        """A piece that it already overlaps stops nothing."""
        if not self._strikes([frame]):
            return self
        inside = area(frame.corners).core.buffer(-_GRAZE)
        return Field(self.table, [piece for piece in self._pieces if not area(piece).core.intersects(inside)])

    def can_pass(self, corner: Point, frame: Frame, beside: int) -> bool:
        """A quick test: coming from there, is the terrain at that corner on that hand?"""
        (x, y), (from_x, from_y) = self.corners[corner], frame.front
        right = (corner.x - from_x) * y - (corner.y - from_y) * x
        return right * beside >= -frame.width

    def is_open(self, start: Point, end: Point) -> bool:
        return self._solid is None or not self._solid.intersects(shapely.LineString([start, end]))

    def buries(self, disc: Disc) -> bool:
        return self._solid is not None and self._solid.contains(shapely.Point(disc.centre).buffer(disc.radius + _GRAZE))

    def allows(self, order: Order) -> bool:
        start, end = order.start, order.end
        if order.drill is Drill.ADVANCE:
            swept = [(end if order.amount > 0 else start)._replace(depth=start.depth + abs(order.amount))]
        elif order.drill is Drill.SIDESTEP:
            swept = [start.shifted(order.amount / 2, 0)._replace(width=start.width + abs(order.amount))]
        else:
            side = 1 if order.amount > 0 else -1
            steps = math.ceil(abs(order.amount) / _SWING) if order.drill is Drill.WHEEL else 1
            swept = [end, *(start.turned(side, order.amount * n / steps) for n in range(1, steps))]
        on_table = all(map(self._box.contains, end.corners[:2]))
        return on_table and not self._strikes(swept)


class Marcher(NamedTuple):
    speed: float  # inches a turn
    turns_freely: bool = False


class _Leg(NamedTuple):
    """Orders that have yet to be tested, after those that have been."""

    before: Course
    orders: tuple[Order, ...]
    place: object = None  # where it gets to, if not to a goal
    side: int = 0  # of the block, on which it is passing a corner


class _Search:
    def __init__(self, field: Field, marcher: Marcher, goals: Sequence[Goal], at_most: float) -> None:
        self._field, self._marcher, self._goals, self._at_most = field, marcher, goals, at_most
        self._queue: list[tuple[float, int, _Leg | Callable[[], None]]] = []
        self._count = itertools.count()
        self._reached: set[object] = set()
        self._detoured: set[Frame] = set()
        self._stopped: dict[tuple[Frame, bool], float] = {}  # the least wheel to that side that is known to fail

    @cached_property
    def _corners(self) -> list[tuple[Point, float]]:
        return [(corner, min(goal.distance_from(corner) for goal in self._goals)) for corner in self._field.corners]

    def _push(self, hope: float, item: _Leg | Callable[[], None]) -> None:
        if hope <= self._at_most:
            heapq.heappush(self._queue, (hope, next(self._count), item))

    def _turn(self, course: Course, frame: Frame, side: int, facing: float) -> Order | None:
        cost, speed = course.cost, course.speed
        if side:
            degrees = (facing - frame.facing) * side % 360
            inches = math.radians(degrees) * frame.width
            free = 0 < degrees < self._stopped.get((frame, side > 0), _MOST_WHEEL)
            return Order(Drill.WHEEL, side * degrees, frame, cost, cost + inches) if free else None
        began = cost if self._marcher.turns_freely else turns_for(cost, speed) * speed
        ended = began + speed * (not self._marcher.turns_freely)
        return Order(Drill.REFORM, (facing - frame.facing + 180) % 360 - 180, frame, began, ended)

    def _reformed(self, course: Course) -> float:
        return course.cost if self._marcher.turns_freely else (turns_for(course.cost, course.speed) + 1) * course.speed

    def _sides(self, passing: int) -> tuple[int, ...]:
        return (0,) if self._marcher.turns_freely else (passing, 0) if passing else (-1, 1, 0)

    def _step(self, course: Course, frame: Frame, quarter_turns: int, inches: float) -> Order:
        drill, sign = Drill.SIDESTEP if quarter_turns % 2 else Drill.ADVANCE, 1 if quarter_turns < 2 else -1
        cost = inches * (2 if quarter_turns and not self._marcher.turns_freely else 1)
        return Order(drill, sign * inches, frame, course.cost, course.cost + cost)

    def _finish_straight(self, course: Course, goal: Goal, passing: int) -> None:
        for quarters in range(1 if course.orders else 4):
            if (inches := goal.ahead_of(course.end.leading_with(quarters))) is not None:
                step = self._step(course, course.end, quarters, inches)
                self._push(step.ended, _Leg(course, (step,), side=passing))

    def _finish_by_turning(self, course: Course, frame: Frame, goal: Goal, side: int, passing: int) -> None:
        found = False
        for facing in goal.facings(frame, side):
            turn = None if facing is None else self._turn(course, frame, side, facing)
            if turn and (inches := goal.ahead_of(faced := turn.end)) is not None:
                advance, found = Order(Drill.ADVANCE, inches, faced, turn.ended, turn.ended + inches), True
                self._push(advance.ended, _Leg(course, (turn, advance), side=passing))
        if not found and (not side or side == passing):
            self._detour(course, passing)

    def _go_on_from(self, course: Course, passing: int) -> None:
        """Each way to finish waits in the queue, at the least that it could cost, and most are never worked out."""
        frame, half_diagonal = course.end, math.hypot(course.start.width, course.start.depth) / 2
        for goal in self._goals:
            from_centre = goal.distance_from(frame.centre) - half_diagonal
            from_front = course.cost + goal.distance_from(frame.front) - frame.width / 2
            straight = from_front if course.orders else course.cost + from_centre
            self._push(straight, partial(self._finish_straight, course, goal, passing))
            for side in self._sides(passing):
                hope = from_front if side else self._reformed(course) + from_centre
                self._push(hope, partial(self._finish_by_turning, course, frame, goal, side, passing))

    def _detour(self, course: Course, passing: int) -> None:
        """Only once a straight finish has failed: most courses need none."""
        if (frame := course.end) in self._detoured:
            return
        self._detoured.add(frame)
        for corner, beyond in self._corners:
            left = beyond - frame.width / 2
            hope = course.cost + math.dist(frame.front, corner) - frame.width / 2 + left
            self._push(hope, partial(self._pass, course, frame, passing, corner, left))
        for quarters, inches in itertools.product(range(4), () if course.orders else _SHUFFLES):
            step = self._step(course, frame, quarters, inches)
            left = min(goal.distance_from(step.end.front) for goal in self._goals) - frame.width / 2
            self._push(step.ended + left, _Leg(course, (step,), (quarters, inches)))

    def _pass(self, course: Course, frame: Frame, passing: int, corner: Point, left: float) -> None:
        """Bring one of its front corners up to that corner of terrain."""
        hands = [b for b in (-1, 1) if (corner, b) not in self._reached and self._field.can_pass(corner, frame, b)]
        for side in self._sides(passing) if hands else ():
            apart = math.dist(frame.pivot(side), corner)
            # Turning about its centre, it must be wholly past the corner first.
            beyond = frame.depth * (self._marcher.turns_freely - (not side) / 2)
            soonest = course.cost if side else self._reformed(course)
            for beside in hands:
                aside = (beside - side) * frame.width / 2
                if abs(aside) < apart and (inches := math.sqrt(apart**2 - aside**2) + beyond) > 0:
                    self._push(
                        soonest + inches + left,
                        partial(self._go_past, course, frame, side, (corner, beside), inches, left),
                    )

    def _go_past(
        self, course: Course, frame: Frame, side: int, place: tuple[Point, int], inches: float, left: float
    ) -> None:
        facing = None if place in self._reached else frame.aimed(side, place[0], place[1] * frame.width / 2)
        turn = None if facing is None else self._turn(course, frame, side, facing)
        if turn and turn.ended + inches + left <= self._at_most:
            advance = Order(Drill.ADVANCE, inches, turn.end, turn.ended, turn.ended + inches)
            self._push(advance.ended + left, _Leg(course, (turn, advance), place, place[1]))

    def _allows(self, order: Order) -> bool:
        if order.drill is not Drill.WHEEL:
            return not order.amount or self._field.allows(order)
        key, degrees = (order.start, order.amount > 0), abs(order.amount)
        if degrees < self._stopped.get(key, _MOST_WHEEL) and self._field.allows(order):
            return True
        self._stopped[key] = min(degrees, self._stopped.get(key, _MOST_WHEEL))
        return False

    def run(self, start: Course) -> Course | None:
        self._go_on_from(start, 0)
        while self._queue:
            leg = heapq.heappop(self._queue)[2]
            if not isinstance(leg, _Leg):
                leg()
            elif leg.place in self._reached:
                continue
            elif all(map(self._allows, reversed(leg.orders))):  # the advance is cheaper to test, and fails more often
                orders = (*leg.before.orders, *(order for order in leg.orders if abs(order.amount) > 1e-9))
                course = leg.before._replace(orders=orders, cost=leg.orders[-1].ended)
                if leg.place is None:
                    self._queue.clear()  # it refers back to the search, which would be slow to collect
                    return course
                self._reached.add(leg.place)
                self._go_on_from(course, leg.side)
            elif leg.place is None:
                self._detour(leg.before, leg.side)
        return None


def steer(
    field: Field, start: Frame, marcher: Marcher, goals: Sequence[Goal], turns: int, spent: float = 0.0
) -> Course | None:
    """To whichever goal costs least, within so many turns. `spent` is what it has used of the first."""
    field = field.excusing(start)
    goals = [goal for goal in goals if not (isinstance(goal, Disc) and field.buries(goal))]
    if not goals or marcher.speed <= 0 or turns <= 0:
        return None
    search = _Search(field, marcher, goals, turns * marcher.speed + 1e-6)
    return search.run(Course(start, marcher.speed, (), spent))
