"""What happens to units: wounds, characters joining and leaving, and flight."""

from collections.abc import Sequence

from attrs import evolve

from threeway_board._model.army import Status
from threeway_board._model.blocks import frame_of, standing_block
from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.words import counted
from threeway_board._rules.casualties import kill
from threeway_board._rules.objection import unless
from threeway_board._rules.treasures.score import halved_by
from threeway_board._rules.treasures.treasure import carried_by, leave

_UNITS_KEEP_APART = 1.0


def wound(game: Game, unit_id: int, wounds: int, killer: int | None) -> Game:
    """Wounds come off the rear rank, one whole model at a time."""
    fallen = []
    for model in reversed(game.survivors(unit_id)):
        taken = min(wounds, model.wounds_left)
        wounds -= taken
        if taken == model.wounds_left:
            fallen.append(model.id)
        elif taken:
            game = game.with_models([evolve(model, wounds_lost=model.wounds_lost + taken)])
            game = game.logged(f"{game.label(model)} takes {counted(taken, 'wound')}")
    return kill(game, fallen, killer)


def destroy(game: Game, unit_id: int, killer: int | None) -> Game:
    return kill(game, [model.id for model in reversed(game.block(unit_id))], killer)


def raise_again(game: Game, ids: Sequence[int]) -> Game:
    """Unlike a correction, this leaves half-strength points with whoever earned them."""
    for model in map(game.model, ids):
        unit = game.unit(model.unit)
        game = game.with_unit(evolve(unit, halved_for_good=halved_by(game, unit)))
        game = game.with_models([evolve(model, loss=None, wounds_lost=0)]).logged(f"{game.label(model)} rises again")
    return game


def join(game: Game, character_id: int, unit_id: int) -> Game:
    character, host = game.unit(character_id), game.host(unit_id)
    guests = any(unit.joined == character.id for unit in game.units)
    if host.player != character.player or host.id == character.id or guests:
        raise BadInput("A character joins another unit of its own army.")
    joined = game.with_unit(evolve(character, joined=host.id, status=host.status))
    joined = joined.with_models(evolve(model, place=None) for model in game.members(character.id))
    joined = joined.logged(f"{game.label(character)} joins {host.title}")
    return unless(None if character.character else f"{game.label(character)} is not a character.", joined)


def leave_unit(game: Game, character_id: int) -> Game:
    character, host = game.unit(character_id), game.host(character_id)
    if block := standing_block(game, host.id):
        frame = frame_of(block)
        for model in (model for model in block if model.unit == character.id):
            aside = -_UNITS_KEEP_APART - model.base.width / 2
            x, y = frame.corner(-1).stepped(frame.facing, aside, -model.base.depth / 2)
            game = game.with_models([evolve(model, place=evolve(model.at, x=x, y=y))])
    return game.with_unit(evolve(character, joined=None)).logged(f"{game.label(character)} leaves {host.title}")


def flee(game: Game, unit_id: int, routed_by: int | None, off_the_table: bool = False) -> Game:
    """A unit that flees off the table counts as destroyed by whoever made it flee."""
    unit = game.host(unit_id)
    game = game.with_unit(evolve(unit, routed_by=routed_by, stopped_on=0, status=Status.IN_PLAY))
    game = game.logged(f"{game.label(unit)} flees{' off the table' if off_the_table else ''}")
    for index in carried_by(game, unit.id):
        game = leave(game, index, game)
    return destroy(game, unit.id, routed_by) if off_the_table else game
