"""Armies as they were before a game, to be fielded in another."""

from attrs import evolve

from threeway_board._model.army import Model, Status, Unit
from threeway_board._model.game import Game
from threeway_board._model.muster import add_unit, delete


def _rested(unit: Unit, player: int) -> Unit:
    return evolve(
        unit,
        player=player,
        status=Status.WAITING,
        might_spent=0,
        last_tried=0,
        joined=None,
        last_moved=0,
        stopped_on=0,
        routed_by=None,
        halved_for_good=None,
    )


def _healed(model: Model) -> Model:
    return evolve(model, place=None, loss=None, wounds_lost=0)


def field_army(game: Game, player: int, source: Game, source_player: int) -> Game:
    """Replace a player's army with a fresh copy of one from another game."""
    game = delete(game, [model.id for model in game.models_of(player)])
    for unit in source.units_of(source_player):
        game = add_unit(game, _rested(unit, player), [_healed(model) for model in source.members(unit.id)])
    return game


def field_all(game: Game, source: Game) -> Game:
    for seat in source.seats:
        game = field_army(game, seat, source, seat)
    return evolve(game, players=source.players)
