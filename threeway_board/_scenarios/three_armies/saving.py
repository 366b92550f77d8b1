"""The state as it is written in a saved game."""

from typing import Self

from threeway_board._model.limits import Count, Die, Whole
from threeway_board._records.record import Record
from threeway_board._scenarios.three_armies.state import Arrival, State

_Rolls = tuple[Die, ...]


class ArrivalRecord(Record, frozen=True):
    unit: Whole
    die: Die | None = None
    might: int = 0


class StateRecord(Record, frozen=True):
    priority_rolls: tuple[_Rolls, ...]
    typed_counts: tuple[Count | None, ...]
    counts_typed_on: Count = 0
    arrival: ArrivalRecord | None = None
    last_tried: dict[Whole, Count] = {}
    might_spent: dict[Whole, Whole] = {}

    @classmethod
    def of(cls, s: State) -> Self:
        arrival = ArrivalRecord(s.arrival.unit, s.arrival.die, s.arrival.might) if s.arrival else None
        return cls(
            s.priority_rolls, s.typed_counts, s.counts_typed_on, arrival, dict(s.last_tried), dict(s.might_spent)
        )

    def read(self) -> State:
        arrival = Arrival(self.arrival.unit, self.arrival.die, self.arrival.might) if self.arrival else None
        return State(
            self.priority_rolls, arrival, self.typed_counts, self.counts_typed_on, self.last_tried, self.might_spent
        )
