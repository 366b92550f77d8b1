"""Where a warband has room to come on."""

from functools import cached_property

from threeway_board._geometry.base import Footprint
from threeway_board._geometry.outline import Outline, area, outline_of
from threeway_board._geometry.packing import Doorway, Entrant
from threeway_board._geometry.table import Edge, EdgePoint, Stretch
from threeway_board._model.army import Model
from threeway_board._model.game import Game
from threeway_board._model.terrain import Ground
from threeway_board._scenarios.three_armies.chart import legal_stretches
from threeway_board._scenarios.three_armies.settings import settings


def unplaced(game: Game, unit_id: int) -> list[Model]:
    return [model for model in game.survivors(unit_id) if model.place is None]


class Room:
    """Room means: on the table, wholly within Move of the point, and clear of bases, control zones and walls."""

    def __init__(self, game: Game, unit_id: int, roll: int) -> None:
        self.game, self.unit, self.roll = game, game.unit(unit_id), roll
        self.models = unplaced(game, unit_id)
        self._doorways: dict[Edge, Doorway] = {}

    @cached_property
    def stretches(self) -> list[Stretch]:
        legal = legal_stretches(self.game, self.roll)
        return [part for stretch in legal for part in self._doorway(stretch.edge).room(stretch)]

    def pack(self, at: EdgePoint) -> dict[int, Footprint] | None:
        """Where each model would stand, or None if they do not all fit."""
        doorway = self._doorway(at.edge)
        # Finding the stretches also finds packings that a search from this one point can miss.
        footprints = doorway.pack(at.along) or (self.stretches and doorway.pack(at.along))
        return {m.id: f for m, f in zip(self.models, footprints, strict=True)} if footprints else None

    def _doorway(self, edge: Edge) -> Doorway:
        if edge not in self._doorways:
            spread = settings(self.game).house_rules.followers_enter_within
            entrants = [Entrant(model.base, spread if index else 0.0) for index, model in enumerate(self.models)]
            self._doorways[edge] = Doorway(self.game.table, edge, entrants, self.unit.move, self._obstacles)
        return self._doorways[edge]

    @cached_property
    def _obstacles(self) -> list[Outline]:
        zone = settings(self.game).arrivals.control_zone
        obstacles = [area(piece.corners) for piece in self.game.terrain if piece.ground is Ground.IMPASSABLE]
        for model in self.game.on_board:
            base = outline_of(model.footprint)
            obstacles.append(base if model.player == self.unit.player else Outline(base.core, base.radius + zone))
        return obstacles
