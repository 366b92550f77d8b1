"""How fast a unit can carry a treasure: Strength times remaining wounds."""

from collections.abc import Iterable
from enum import StrEnum

from threeway_board._model.army import Model, Unit
from threeway_board._model.game import Game
from threeway_board._model.words import counted
from threeway_board._scenarios.treasures.settings import Race, settings


class Pace(StrEnum):
    MARCH = "march"
    MOVE = "move"
    GUARD = "guard"


def ability(models: Iterable[Model]) -> int:
    return sum(model.strength * model.wounds_left for model in models)


def pace(strength: int, dwarves: bool, limits: Race) -> Pace:
    if strength < limits.ability_to_move:
        return Pace.GUARD
    if strength >= limits.ability_to_march or dwarves:
        return Pace.MARCH
    return Pace.MOVE


def pace_of(game: Game, unit: Unit) -> Pace:
    return pace(ability(game.block(unit.id)), unit.dwarves, settings(game).race)


def carrying_speed(game: Game, unit: Unit) -> float:
    """Inches a turn. A march is twice Movement."""
    movement = unit.move + (settings(game).race.dwarf_movement_bonus if unit.dwarves else 0)
    return movement * {Pace.MARCH: 2, Pace.MOVE: 1, Pace.GUARD: 0}[pace_of(game, unit)]


def warning(game: Game, unit: Unit) -> str | None:
    """How many wounds off the rear rank would slow the unit."""
    now, strength = pace_of(game, unit), ability(game.block(unit.id))
    troops = game.survivors(unit.id)[::-1]
    for count, model in enumerate((each for each in troops for _ in range(each.wounds_left)), 1):
        strength -= model.strength
        if (slower := pace(strength, unit.dwarves, settings(game).race)) is not now:
            words = ("more wound", "more wounds") if model.wounds > 1 else ("more loss", "more losses")
            fate = "can only guard" if slower is Pace.GUARD else "cannot march"
            return f"{f'One {words[0]}' if count == 1 else counted(count, *words)} and they {fate}"
    return None
