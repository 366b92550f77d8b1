"""From an army list to units in a game."""

import math

from attrs import evolve

from threeway_board._model.army import Model, Unit
from threeway_board._model.army_list import ArmyList, Profile, Troop
from threeway_board._model.game import Game
from threeway_board._model.muster import add_unit, check_room_for, delete, numbered
from threeway_board._model.scenario import Rules
from threeway_board._model.spelling import parse_base

_USUAL_FILES = 5


def assumed_profile(troop: Troop, rules: Rules) -> Profile:
    """Everyday figures to start from. Strength and Leadership vary too much to assume."""
    if rules is Rules.TREASURES:
        return Profile(parse_base("25x50" if troop.mounted else "20x20"), 8.0 if troop.mounted else 4.0, wounds=1)
    return Profile(parse_base("40" if troop.mounted else "25"), 10.0 if troop.mounted else 6.0, might=0, wounds=1)


def _models(troop: Troop, rules: Rules) -> list[Model]:
    given, base = troop.profile, troop.profile.base or assumed_profile(troop, rules).base
    assert base is not None
    return [
        Model(
            0,
            0,
            0,
            troop.name,
            base,
            leader=troop.leader and n == 0,
            strength=given.strength or 0,
            wounds=given.wounds or 1,
        )
        for n in range(troop.count)
    ]


def enlist(game: Game, player: int, army: ArmyList, dwarves: bool = False) -> Game:
    """Replace the player's army. A unit goes at the pace of its slowest models."""
    game, rules = delete(game, [model.id for model in game.models_of(player)]), game.scenario.rules
    check_room_for(len(game.models) + army.models)
    mustered = [[model for troop in listed.troops for model in _models(troop, rules)] for listed in army.units]
    names = iter(numbered([model.name for models in mustered for model in models]))
    for listed, name, models in zip(army.units, numbered([u.name for u in army.units]), mustered, strict=True):
        first = listed.troops[0].profile
        unit = Unit(
            0,
            player,
            name,
            move=min(troop.profile.move or assumed_profile(troop, rules).move or 0 for troop in listed.troops),
            files=min(listed.models, _USUAL_FILES) if rules is Rules.TREASURES else 0,
            might=first.might or 0,
            points=math.ceil(listed.points or 0),
            leadership=first.leadership or 0,
            character=listed.models == 1,
            dwarves=dwarves,
            standard=listed.standard,
            battle_standard=listed.battle_standard,
        )
        game = add_unit(game, unit, [evolve(model, name=next(names)) for model in models])
    return game
