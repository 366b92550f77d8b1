"""Painters for a scenario's markers."""

from threeway_board._geometry.base import Shape
from threeway_board._geometry.outline import contours, outline_of
from threeway_board._pictures import theme
from threeway_board._pictures.canvas import Canvas
from threeway_board._pictures.picture import Picture
from threeway_board._rules.markers import markers_on


def paint_ranges(canvas: Canvas, picture: Picture) -> None:
    for marker in markers_on(picture.game, picture.layers):
        if marker.centre and (reach := marker.range) is not None:
            canvas.circle(marker.centre, reach, theme.faded(theme.GOLD, 0.13), theme.GOLD, 1.6)
            canvas.dot(marker.centre, theme.GOLD, 4)
            canvas.text(marker.centre, picture.units.limit(reach), theme.GOLD, 13, True, -reach / canvas.pixel - 12)


def paint_markers(canvas: Canvas, picture: Picture) -> None:
    for marker in markers_on(picture.game, picture.layers):
        if base := marker.footprint:
            halo = base.base.outer_radius / canvas.pixel + 5
            canvas.circle(base.centre, halo * canvas.pixel, None, theme.faded(theme.GOLD, 0.6))
            if base.base.shape is Shape.ROUND:
                canvas.circle(base.centre, base.base.outer_radius, theme.GOLD, theme.BACKDROP)
            else:
                canvas.polygon(contours([outline_of(base)], 0)[0], theme.GOLD, theme.BACKDROP)


def name_markers(canvas: Canvas, picture: Picture) -> None:
    """A carried one goes by its carrier's label."""
    table = canvas.room_in(picture.game.table.box)
    for marker in markers_on(picture.game, picture.layers):
        if (base := marker.footprint) and not marker.carried:
            up = -base.base.outer_radius / canvas.pixel - 15
            canvas.text(base.centre, marker.name.capitalize(), theme.GOLD, 11, True, up, plate=True, inside=table)
