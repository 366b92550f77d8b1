"""All that general code may ask of a scenario. It never asks which one."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from threeway_board._geometry.base import Footprint, Point
from threeway_board._geometry.table import Stretch, Table
from threeway_board._geometry.tolerance import Verdict
from threeway_board._model.army import Model, Unit
from threeway_board._model.enlist import Mustering
from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.house_rules import HouseRule
from threeway_board._model.progress import LAST_CHECK, OVER, SET_UP
from threeway_board._model.ruler import Marker, Ruler
from threeway_board._model.scenario import Scenario
from threeway_board._model.score import Score
from threeway_board._model.words import Units
from threeway_board._rules.action import Action
from threeway_board._rules.card import Card, Errand
from threeway_board._rules.events import Event, Fallen, leaders_slain
from threeway_board._rules.form import Form
from threeway_board._rules.roster import Column, plain_column
from threeway_board._rules.ticks import models_to_tick
from threeway_board._scenarios import registry

FormMaker = Callable[[Game, Unit | None], Form]  # given the selected unit, if any
Check = tuple[str, bool, str]  # a place in the game, whether it is sound, and the cause if not

PLAIN_STEPS = {SET_UP: 0, LAST_CHECK: 900, OVER: 1000}


class Doubt(NamedTuple):
    """What the models that are too close to call could change."""

    stakes: str
    words: str
    disputes: Sequence[tuple[Model, Ruler]]


class Aim(NamedTuple):
    """What a tap on the board would do, for the player to confirm."""

    action: Action
    words: Sequence[str]
    point: Point
    bases: Sequence[Footprint] = ()


class Footing(NamedTuple):
    control_zone: float = 0.0  # around each enemy
    difficult_costs_double: bool = False


class Ruleset:
    """A scenario gives the first three values and the first two methods. The rest have plain defaults."""

    actions: tuple[type[Action], ...]
    mustering: Mustering
    # Each step's place within a turn, from 1 to 899. The numbers are saved, so leave room between them.
    steps: Mapping[str, int]
    # The record of its state in a saved game, with `of(state)` and `read()`.
    state_record: Any = None
    house_rules: tuple[HouseRule, ...] = ()
    other_tables: tuple[Table, ...] = ()
    forms: Mapping[Errand, FormMaker] = {}
    forgettable: tuple[Errand, ...] = ()  # those of the forms whose action can be inserted in the log

    def card(self, game: Game, units: Units) -> Card:
        raise NotImplementedError

    def scores(self, game: Game) -> tuple[Score, ...]:
        raise NotImplementedError

    # The course of the game

    def check_scenario(self, scenario: Scenario) -> None:
        """Raises BadInput for figures that it cannot play with."""

    def checks(self, game: Game) -> Iterator[Check]:
        """What its state's types cannot say."""
        return iter(())

    def review(self, before: Game, game: Game) -> tuple[Game, list[str]]:
        """The game with an action's consequences, and any objections to the action."""
        return game, []

    def moment(self, game: Game) -> int:
        """How far into the turn the game is."""
        return PLAIN_STEPS[game.step] if game.step in PLAIN_STEPS else self.steps[game.step]

    def pass_over(self, game: Game) -> Game | None:
        """Leave the card unanswered and go on, saying so, as when a correction makes a roll due that nobody made."""
        return None

    def last_turn(self, game: Game) -> int | None:
        return None

    def lead_to_win(self, game: Game) -> int:
        return 1

    def facts(self, game: Game) -> Mapping[str, str]:
        """Whatever else players must be shown if a correction changes it."""
        return {}

    # The table

    def markers(self, game: Game) -> Sequence[Marker]:
        """For any game: in another scenario's they lie where they would start."""
        return ()

    def pick_order(self, game: Game) -> str:
        return "ABCABC"

    def sector_notes(
        self, game: Game, player: int, units: Units
    ) -> tuple[Sequence[str], Sequence[tuple[Point, Point]]]:
        """What a player's sectors give them, in words and in lines to draw."""
        return (), ()

    def entry_edges(self, game: Game, unit: Unit) -> Sequence[Stretch] | None:
        """Where a unit that is now put on the board must come on. None if it is not coming on."""
        return None

    def lit_edges(self, game: Game) -> Sequence[Stretch]:
        """Where the card wants a point."""
        return ()

    def aim(self, game: Game, player: int, point: Point, units: Units) -> Aim:
        """For a scenario whose card ever wants a click on the board."""
        raise BadInput("The card wants nothing on the board.")

    def footing(self, game: Game) -> Footing:
        return Footing()

    def move_of(self, game: Game, model: Model) -> float:
        return game.unit(model.unit).move if model.move is None else model.move

    def block_move(self, before: Game, game: Game, unit: Unit) -> tuple[float, float] | None:
        """For a unit that moves as one body: the inches that it would have used this turn, and those that it has."""
        return None

    def ruler_notes(self, game: Game, ruler: Ruler) -> Sequence[str]:
        """What a distance means in this scenario."""
        return ()

    def ruler_range(self, game: Game, ruler: Ruler) -> float | None:
        """The range that matters between these two things, if any does."""
        return ruler.range

    def misplaced(self, game: Game) -> Mapping[int, str]:
        return {}

    def in_range(self, game: Game) -> Mapping[int, Verdict]:
        """The models that score, or may, by where they stand."""
        return {}

    def doubt(self, game: Game) -> Doubt | None:
        return None

    def is_planning(self, game: Game) -> bool:
        """While it is, what stands on the board is a player's private trial."""
        return game.step == SET_UP

    # In words

    def standing(self, game: Game, player: int, units: Units) -> Sequence[str]:
        """Two short lines for the player's card."""
        return ()

    def at_a_glance(self, game: Game) -> str:
        """What belongs to no army's column of the roster."""
        return ""

    def roster(self, game: Game, player: int) -> Column:
        return plain_column(game, player)

    def announcements(self, game: Game) -> Sequence[str]:
        """Each is called out when it first appears."""
        return ()

    def unit_mark(self, game: Game, unit: Unit) -> str:
        """A word or two that players must not forget about a unit this turn."""
        return ""

    # For the report and the printed page

    def whose_turn(self, game: Game) -> int | None:
        """None where a turn is everybody's."""
        return None

    def is_fleeing(self, game: Game, unit: Unit) -> bool:
        return False

    def events(self, before: Game, game: Game, action: Action | None, fallen: list[Fallen]) -> Iterable[Event]:
        """What is worth telling of one entry, beyond its arrivals, charges and losses."""
        return leaders_slain(game, fallen, "leader")

    def summing_up(self, before: Game, game: Game) -> Iterable[Event]:
        """What is worth telling only of a whole chapter."""
        return ()

    def paper_roster(self, game: Game, player: int) -> Iterable[tuple[str, str]]:
        """Names, each with what there is to tick."""
        return ((unit.title, models_to_tick(game, unit)) for unit in game.units_of(player))

    def briefing(self, game: Game, units: Units) -> Mapping[str, Iterable[str]]:
        """Lines for the printed page, under their headings."""
        return {}

    def reminders(self, game: Game) -> Sequence[str]:
        """Lines to print with the house rules."""
        return ()


@cache
def ruleset_named(name: str) -> Ruleset:
    ruleset: Ruleset = registry.part(name, "ruleset", "RULESET")
    return ruleset


def ruleset_of(game: Game) -> Ruleset:
    return ruleset_named(game.scenario.rules)
