"""Bringing warbands on."""

from threeway_board._geometry.table import EdgePoint
from threeway_board._model.game import Game
from threeway_board._model.placing import formation, put
from threeway_board._rules.directions import to_edge_point
from threeway_board._rules.objection import unless
from threeway_board._rules.three_armies.chart import why_illegal
from threeway_board._rules.three_armies.room import Room


def bring_on(room: Room, at: EdgePoint) -> Game:
    game, unit = room.game, room.unit
    reason = why_illegal(game, room.roll, game.table.point(*at))
    footprints = room.pack(at)
    if footprints is None:
        reason = reason or f"There is no room there for {game.label(unit)}."
        huddle = formation(game, unit.id, game.table.point(*at, unit.move / 2), at.edge.inward)
        footprints = {model.id: huddle[model.id] for model in room.models}
    game = put(game, footprints).logged(f"{game.label(unit)} arrives: {to_edge_point(game, at)}")
    return unless(reason, game)
