"""Painters for the treasures and the ways to them."""

import math

from threeway_board._geometry.outline import contours, outline_of
from threeway_board._model.scenario import Layer
from threeway_board._model.words import counted
from threeway_board._rules.measuring import treasure_marker
from threeway_board._rules.referee import is_race
from threeway_board._rules.treasures.routes import moves_left, routes
from threeway_board._ui import theme
from threeway_board._ui.board.canvas import Canvas
from threeway_board._ui.board.picture import Picture


def paint_treasures(canvas: Canvas, picture: Picture) -> None:
    if Layer.TREASURES not in picture.layers:
        return
    for index in (0, 1):
        if marker := treasure_marker(picture.game, index):
            halo = marker.base.outer_radius / canvas.pixel + 5
            canvas.circle(marker.centre, halo * canvas.pixel, None, theme.faded(theme.GOLD, 0.6))
            canvas.polygon(contours([outline_of(marker)], 0)[0], theme.GOLD, theme.BACKDROP)
            if picture.game.race.treasures[index].carrier is None:  # the carrier's own label says so
                canvas.text(marker.centre, f"Treasure {index + 1}", theme.GOLD, 11, True, -halo - 10, plate=True)


def paint_routes(canvas: Canvas, picture: Picture) -> None:
    """For the selected unit, if there is just one."""
    game = picture.game
    hosts = {game.host(game.model(model_id).unit) for model_id in picture.selection} if is_race(game) else set()
    if len(hosts) != 1 or Layer.TREASURES not in picture.layers:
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
