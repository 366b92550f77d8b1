"""What moves together, and what it snaps to."""

from collections.abc import Collection, Iterable

from threeway_board._geometry.base import Footprint, Point
from threeway_board._geometry.crowd import step_to_contact
from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.placing import move, standing
from threeway_board._model.scenario import Layer
from threeway_board._rules.measuring import treasure_marker


def with_their_blocks(game: Game, ids: Iterable[int]) -> set[int]:
    """A model in ranks never moves without the rest of its block."""
    chosen = set(ids)
    units = map(game.unit, {game.model(model_id).unit for model_id in chosen})
    blocks = [unit for unit in units if unit.files or unit.joined is not None]
    return chosen | {model.id for unit in blocks for model in game.block(unit.id)}


def contact_step(game: Game, ids: Collection[int], offset: Point, reach: float) -> Point | None:
    """After moving by `offset`, the further step that would touch the nearest base or treasure."""
    moving = [
        Footprint(b, x + offset.x, y + offset.y, facing)
        for b, x, y, facing in (m.footprint for m in standing(game, ids))
    ]
    others = [model.footprint for model in game.on_board if model.id not in ids]
    if Layer.TREASURES in game.scenario.layers:
        others += filter(
            None, (treasure_marker(game, n) for n, t in enumerate(game.race.treasures) if t.carrier is None)
        )
    return step_to_contact(moving, others, reach)


def snap_to_contact(game: Game, ids: Collection[int]) -> Game:
    step = contact_step(game, ids, Point(0, 0), game.table.width)
    if step is None:
        raise BadInput("There is nothing to snap to, or the selection already overlaps a base.")
    return move(game, ids, *step)
