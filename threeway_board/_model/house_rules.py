"""Each open point of the scenarios in plain words, for the set-up screen and the printed page."""

from collections.abc import Callable, Mapping
from typing import Any

import attrs

from threeway_board._geometry.base import Base
from threeway_board._model.errors import reading
from threeway_board._model.scenario import Rules, Scenario
from threeway_board._model.spelling import parse_base, parse_count, parse_length, spell_base, spell_number


@attrs.frozen
class HouseRule:
    key: str
    question: str
    options: Mapping[Any, str] = attrs.field(factory=dict, hash=False)  # none for a number that is typed
    reader: Callable[[str], object] = parse_length

    def answers(self, scenario: Scenario) -> dict[Any, str]:
        """The usual options, and the scenario's own if it has another."""
        value = self.value(scenario)
        spelt = spell_base(value) if isinstance(value, Base) else self.options.get(value) or spell_number(value)
        return {**self.options, value: spelt}

    def value(self, scenario: Scenario) -> Any:
        return getattr(scenario.house_rules, self.key)

    def answer(self, scenario: Scenario) -> str:
        return self.answers(scenario)[self.value(scenario)]

    def parse(self, text: str) -> object:
        with reading(self.question):
            return self.reader(text)


HOUSE_RULES = {
    Rules.THREE_ARMIES: (
        HouseRule("most_and_any_add_up", "Most in the ring scores", {True: "most and any, added", False: "most only"}),
        HouseRule("tie_for_most", "On a tie for most", {"nobody": "nobody has most", "all": "all who tie have most"}),
        HouseRule("leader_is_also_a_kill", "A leader scores", {False: "as a leader only", True: "as a kill as well"}),
        HouseRule(
            "broken_at", "A force breaks on losing", {"more-than-half": "more than half", "half": "half or more"}
        ),
        HouseRule(
            "first_end_roll", "First end roll", {"same-turn": "the turn it breaks", "next-turn": "the turn after"}
        ),
        HouseRule(
            "might", "Might moves an arrival roll", {"up-or-down": "up or down (2018)", "up-only": "up only (2024)"}
        ),
        HouseRule("followers_enter_within", "Followers enter", {0: "at the point itself", 3: "within 3″ of it (2024)"}),
    ),
    Rules.TREASURES: (
        HouseRule("pick_order", "Pick order", {"ABCABC": "A B C A B C", "ABCCBA": "A B C C B A"}),
        HouseRule(
            "half_strength",
            "Half strength is",
            {"half-or-fewer": "half or fewer left", "fewer-than-half": "fewer than half left"},
        ),
        HouseRule("gap_from_enemies", "Deploy from enemies (″)"),
        HouseRule("gap_from_borders", "Deploy from rivals’ sectors (″)"),
        HouseRule("reserves_enter", "Reserves enter by", {"own-edge": "an own edge", "any-edge": "any edge"}),
        HouseRule("lead_to_win", "Lead needed to win", reader=parse_count),
        HouseRule("treasure_marker", "Treasure marker (mm)", reader=parse_base),
    ),
}
