"""Painters for measurements."""

from threeway_board._geometry.outline import contours
from threeway_board._model.ruler import End, Kind
from threeway_board._rules.measuring import Measurement, measure, outlines_at
from threeway_board._ui import theme
from threeway_board._ui.board.canvas import Canvas
from threeway_board._ui.board.picture import Picture


def draw_end(canvas: Canvas, picture: Picture, end: End) -> None:
    outlines = outlines_at(picture.game, end)
    margin = (5 if end.kind in (Kind.POINT, Kind.OBJECTIVE) else 2.5) * canvas.pixel
    for contour in contours(outlines, margin):
        canvas.polygon(contour, None, theme.GOLD, 1.5)


def draw_line(canvas: Canvas, found: Measurement) -> None:
    colour = theme.VERDICTS[found.verdict]
    canvas.line(found.gap.start, found.gap.end, theme.BACKDROP, 4)
    canvas.line(found.gap.start, found.gap.end, colour, 2)
    canvas.dot(found.gap.start, colour)
    canvas.dot(found.gap.end, colour)


def paint_pinned(canvas: Canvas, picture: Picture) -> None:
    for ruler in picture.game.rulers:
        if found := measure(picture.game, ruler):
            draw_line(canvas, found)
            words = " · ".join(filter(None, [found.distance_text(picture.units), found.verdict_text(picture.units)]))
            middle = found.gap.start.halfway_to(found.gap.end)
            canvas.text(middle, words, theme.VERDICTS[found.verdict], 12, True, down=-12, plate=True)
