"""Three-way combat: the highest result wins, and only units touching the winner test."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from attrs import evolve
from msgspec import Meta

from threeway_board._geometry.crowd import touching
from threeway_board._model.army import Unit
from threeway_board._model.blocks import standing_block
from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.limits import Whole
from threeway_board._model.words import listed
from threeway_board._records.record import Record
from threeway_board._scenarios.treasures.regiments import destroy, flee
from threeway_board._scenarios.treasures.treasure import carried_by, hand_to

Results = Mapping[int, int]  # of the players who took part
_DOUBLE_ONE = 2


class BreakTest(Record, frozen=True):
    unit: Whole
    leadership: Annotated[int, Meta(ge=0, le=12)]
    steadfast: bool
    roll: Annotated[int, Meta(ge=2, le=12)]
    caught: bool = False


def winners(results: Results) -> list[int]:
    """Two who tie for highest draw with each other, and the third still loses."""
    return [player for player, result in results.items() if result == max(results.values())]


def outcome(game: Game, results: Results) -> str:
    names = [game.players[player] for player in winners(results)]
    return f"{names[0]} wins" if len(names) == 1 else f"{listed(names)} draw"


def enemies_touching(game: Game, unit: Unit) -> list[Unit]:
    own = [model.footprint for model in standing_block(game, unit.id)]
    enemies = [model for model in game.on_board if model.player != unit.player]
    touched = (game.host(enemies[index].unit) for index in touching(own, [model.footprint for model in enemies]))
    return list(dict.fromkeys(touched))


def fight_around(game: Game, unit: Unit) -> dict[int, list[Unit]]:
    """Every unit linked to this one by base contact, each with the enemies it touches."""
    fight: dict[int, list[Unit]] = {}
    waiting = [unit]
    while waiting:
        if (each := waiting.pop()).id not in fight:
            fight[each.id] = enemies_touching(game, each)
            waiting += fight[each.id]
    return fight


def must_test(unit: Unit, in_contact: Sequence[Unit], results: Results) -> bool:
    won = winners(results)
    return unit.player in results and unit.player not in won and any(enemy.player in won for enemy in in_contact)


def holds_on(results: Results, player: int, leadership: int, steadfast: bool) -> int:
    """The highest 2D6 roll that passes. Double 1 always does."""
    lost_by = max(results.values()) - results[player]
    return max(_DOUBLE_ONE, leadership - (0 if steadfast else lost_by))


def resolve(game: Game, results: Results, tests: Sequence[BreakTest], victor: int) -> Game:
    """`victor` is the winning unit that takes any treasure and the credit for any flight."""
    totals = ", ".join(f"{game.players[player]} {result}" for player, result in results.items())
    game = game.logged(f"Combat, {totals}: {outcome(game, results)}")
    for test in tests:
        unit, by = evolve(game.unit(test.unit), leadership=test.leadership), game.unit(victor)
        if unit.player not in results or not game.block(unit.id) or not game.block(victor):
            raise BadInput(f"{game.label(unit)} is not in that fight.")
        needed = holds_on(results, unit.player, test.leadership, test.steadfast)
        fate = "holds" if test.roll <= needed else "breaks"
        game = game.with_unit(unit).logged(f"{game.label(unit)} needs {needed}, rolls {test.roll} and {fate}")
        if test.roll > needed:
            for index in carried_by(game, unit.id):
                game = hand_to(game, index, victor).logged(f"{game.label(by)} takes treasure {index + 1}")
            game = flee(game, unit.id, by.player)
            game = destroy(game, unit.id, by.player) if test.caught else game
    return game
