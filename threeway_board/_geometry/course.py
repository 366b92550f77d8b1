"""A block's orders from here to there, and how they fall into turns."""

import math
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from threeway_board._geometry.frame import Frame

_SLACK = 1e-6  # of a turn, so that exactly a march away is one march


class Drill(Enum):
    ADVANCE = auto()  # backwards if negative
    SIDESTEP = auto()  # to the right
    WHEEL = auto()  # clockwise, on the front corner of the side that it turns to
    REFORM = auto()  # clockwise, about the centre


class Order(NamedTuple):
    drill: Drill
    amount: float  # inches or degrees
    start: Frame
    began: float  # these two are the inches of allowance used since the course began
    ended: float

    @property
    def end(self) -> Frame:
        if self.drill in (Drill.ADVANCE, Drill.SIDESTEP):
            return self.start.shifted(*((0, self.amount) if self.drill is Drill.ADVANCE else (self.amount, 0)))
        return self.start.turned(0 if self.drill is Drill.REFORM else 1 if self.amount > 0 else -1, self.amount)

    def between(self, began: float, ended: float) -> "Order":
        rate = self.amount / (self.ended - self.began)
        start = self._replace(amount=rate * (began - self.began)).end
        return Order(self.drill, rate * (ended - began), start, began, ended)


def turns_for(inches: float, speed: float) -> int:
    return math.ceil(inches / speed - _SLACK)


class Course(NamedTuple):
    start: Frame
    speed: float  # inches a turn
    orders: tuple[Order, ...]
    cost: float

    @property
    def end(self) -> Frame:
        return self.orders[-1].end if self.orders else self.start

    @property
    def turns(self) -> int:
        """Never none: a block that is there already must still move into contact."""
        return max(1, turns_for(self.cost, self.speed))

    def by_turn(self) -> Iterator[list[Order]]:
        for turn in range(self.turns):
            opens, closes, orders = turn * self.speed, (turn + 1) * self.speed, []
            for order in self.orders:
                began, ended = max(order.began, opens), min(order.ended, closes)
                if order.began == order.ended:
                    orders += [order] * (opens <= order.began < closes)
                elif ended - began > _SLACK:
                    orders.append(order.between(began, ended))
            yield orders

    def stops(self) -> list[Frame]:
        """Where it stands after each turn."""
        stops = [self.start]
        for orders in self.by_turn():
            stops.append(orders[-1].end if orders else stops[-1])
        return stops[1:]
