"""Painters for the selected unit: its arcs, and its ways to the treasures and home."""

import math

from threeway_board._model.blocks import frame_of, standing_block
from threeway_board._model.words import counted
from threeway_board._pictures import theme
from threeway_board._pictures.canvas import Canvas
from threeway_board._pictures.picture import Picture
from threeway_board._scenarios.treasures.charges import arc_lines
from threeway_board._scenarios.treasures.markers import LAYER
from threeway_board._scenarios.treasures.routes import moves_left, routes

_ARC_LENGTH = 12.0


def paint_arcs(canvas: Canvas, picture: Picture) -> None:
    game = picture.game
    hosts = {game.host(game.model(model_id).unit) for model_id in picture.selection}
    if len(hosts) == 1 and not (unit := hosts.pop()).skirmishers and (block := standing_block(game, unit.id)):
        for number, (corner, end) in enumerate(arc_lines(frame_of(block), _ARC_LENGTH)):
            canvas.line(corner, end, theme.faded(theme.GOLD, 0.7 if number < 2 else 0.3))


def paint_routes(canvas: Canvas, picture: Picture) -> None:
    """For the selected unit, if there is just one."""
    game = picture.game
    hosts = {game.host(game.model(model_id).unit) for model_id in picture.selection}
    if len(hosts) != 1 or LAYER not in picture.layers:
        return
    unit = hosts.pop()
    for route in (route for route in routes(game, unit) if math.isfinite(route.turns)):
        colour = theme.LEGAL if route.turns <= moves_left(game, unit) else theme.FAULT
        for start, end in route.legs:
            canvas.line(start, end, colour, 1.6, dashed=True)
        words = f"Treasure {route.treasure + 1} home in {counted(int(route.turns), 'turn')}"
        canvas.text(
            route.home.end.halfway_to(route.home.start.halfway_to(route.home.end)),
            words,
            colour,
            11,
            True,
            18 * route.treasure,
            plate=True,
        )
