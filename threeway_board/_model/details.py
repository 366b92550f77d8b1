"""A unit's editable details, as the text a player sees and types.

The unit form and the set-up table are both built from this list.
"""

import re
from collections.abc import Callable
from typing import Any

import attrs
from attrs import evolve

from threeway_board._model.army import Model, Unit
from threeway_board._model.errors import reading
from threeway_board._model.game import Game
from threeway_board._model.limits import MOST_MODELS
from threeway_board._model.muster import add_models, add_unit, delete, rename_model, rename_unit, set_leader
from threeway_board._model.scenario import Rules
from threeway_board._model.spelling import (
    parse_base,
    parse_characteristic,
    parse_count,
    parse_length,
    spell_base,
    spell_number,
)


@attrs.frozen
class Detail:
    title: str
    read: Callable[[Game, Unit], str | bool]
    _write: Callable[[Game, Unit, Any], Game]
    only_in: Rules | None = None

    def write(self, game: Game, unit_id: int, value: str | bool) -> Game:
        if value == self.read(game, game.unit(unit_id)):
            return game
        with reading(self.title):
            return self._write(game, game.unit(unit_id), value)


def _spell(value: object) -> str | bool:
    if isinstance(value, bool):
        return value
    return "" if value is None else spell_number(value) if isinstance(value, float) else str(value)


def _of_unit(title: str, field: str, parse: Callable[[Any], object], only_in: Rules | None = None) -> Detail:
    def write(game: Game, unit: Unit, text: object) -> Game:
        change: dict[str, Any] = {field: parse(text)}
        return game.with_unit(evolve(unit, **change))

    return Detail(title, lambda _, unit: _spell(getattr(unit, field)), write, only_in)


def _of_troops(
    title: str,
    field: str,
    parse: Callable[[str], object],
    spell: Callable[[Any], str | bool] = _spell,
    only_in: Rules | None = None,
) -> Detail:
    """A figure of the rank and file. Models that differ from them, such as a mounted captain, keep theirs."""

    def usual(game: Game, unit: Unit) -> object:
        return getattr(game.members(unit.id)[-1], field)

    def write(game: Game, unit: Unit, text: str) -> Game:
        old = usual(game, unit)
        change: dict[str, Any] = {field: parse(text)}
        return game.with_models(evolve(m, **change) for m in game.members(unit.id) if getattr(m, field) == old)

    return Detail(title, lambda game, unit: spell(usual(game, unit)), write, only_in)


def _resize(game: Game, unit: Unit, text: str) -> Game:
    members, wanted = game.members(unit.id), parse_count(text, 1, MOST_MODELS)
    if wanted < len(members):
        return delete(game, [model.id for model in members[wanted:]])
    name = re.sub(r" \d+$", "", members[-1].name) if len(members) > 1 else "Warrior"
    recruit = evolve(members[-1], name=name, place=None, loss=None, leader=False, wounds_lost=0)
    return add_models(game, unit.id, [recruit] * (wanted - len(members)))


def _first(game: Game, unit: Unit) -> Model:
    return game.members(unit.id)[0]


def _set_leads(game: Game, unit: Unit, leads: bool) -> Game:
    model = next((model for model in game.members(unit.id) if model.leader), _first(game, unit))
    return set_leader(game, model.id, leads)


NAME = Detail("Name", lambda _, unit: unit.title, lambda game, unit, text: rename_unit(game, unit.id, text))
MODELS = Detail("Models", lambda game, unit: str(len(game.members(unit.id))), _resize)
BASE = _of_troops("Base (mm)", "base", parse_base, spell_base)
CAPTAINS_BASE = Detail(
    "Captain’s base",
    lambda game, unit: spell_base(_first(game, unit).base),
    lambda game, unit, text: game.with_models([evolve(_first(game, unit), base=parse_base(text))]),
    Rules.THREE_ARMIES,
)
LEADS = Detail("Leader", lambda game, unit: any(model.leader for model in game.members(unit.id)), _set_leads)
_DETAILS = (
    NAME,
    MODELS,
    BASE,
    _of_unit("Move (″)", "move", parse_length),
    Detail(
        "Captain",
        lambda game, unit: _first(game, unit).name,
        lambda game, unit, text: rename_model(game, _first(game, unit).id, text),
        Rules.THREE_ARMIES,
    ),
    CAPTAINS_BASE,
    _of_unit("Might", "might", parse_count, Rules.THREE_ARMIES),
    _of_unit("Files", "files", parse_count, Rules.TREASURES),
    _of_troops("Strength", "strength", parse_characteristic, only_in=Rules.TREASURES),
    _of_troops("Wounds", "wounds", parse_characteristic, only_in=Rules.TREASURES),
    _of_unit("Leadership", "leadership", parse_characteristic, Rules.TREASURES),
    _of_unit("Points", "points", parse_count, Rules.TREASURES),
    LEADS,
    _of_unit("Character or monster", "character", bool, Rules.TREASURES),
    _of_unit("Dwarves", "dwarves", bool, Rules.TREASURES),
    _of_unit("Standard", "standard", bool, Rules.TREASURES),
    _of_unit("Battle standard", "battle_standard", bool, Rules.TREASURES),
)


def details(rules: Rules) -> list[Detail]:
    return [detail for detail in _DETAILS if detail.only_in in (None, rules)]


def add_usual_unit(game: Game, player: int, model_name: str = "", count: int = 0) -> Game:
    """A unit with everyday figures, for the player to correct. It is the game's last."""
    ranked = game.scenario.rules is Rules.TREASURES
    number = len(game.units_of(player)) + 1
    unit = (
        Unit(0, player, f"Unit {number}", move=4.0, files=5, points=200, leadership=7)
        if ranked
        else Unit(0, player, f"Warband {number}", might=2)
    )
    model = Model(
        0, 0, player, model_name or "Warrior", parse_base("20x20" if ranked else "25"), strength=3 if ranked else 0
    )
    models = [model] * (count or (20 if ranked else 12))
    if not ranked and not model_name:
        models[0] = evolve(model, name=f"Captain {number}", leader=not any(m.leader for m in game.models_of(player)))
    return add_unit(game, unit, models)
