"""A painter that takes places in inches, and line widths and lettering in pixels."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF, QStaticText

from threeway_board._geometry.base import Point
from threeway_board._geometry.table import Box
from threeway_board._pictures import theme

_PLATE = theme.faded(theme.BACKDROP, 0.7)


@cache
def font(pixels: int, bold: bool = False) -> QFont:
    made = QFont()
    made.setPixelSize(pixels)
    made.setBold(bold)
    return made


@lru_cache(maxsize=1024)
def _lettering(words: str, pixels: int, bold: bool) -> tuple[QStaticText, float]:
    """Laying words out costs more than drawing them."""
    lettering = QStaticText(words)
    lettering.setTextFormat(Qt.TextFormat.PlainText)
    return lettering, QFontMetricsF(font(pixels, bold)).horizontalAdvance(words)


def rect_of(box: Box) -> QRectF:
    return QRectF(QPointF(box.left, box.top), QPointF(box.right, box.bottom))


class Canvas:
    def __init__(self, painter: QPainter, screen: QRectF) -> None:
        """The painter's world transform takes inches to the pixels of `screen`."""
        self.painter, self.screen = painter, screen
        self.to_screen = painter.worldTransform()
        self.pixel = 1 / math.hypot(self.to_screen.m11(), self.to_screen.m12())  # in inches
        self.sideways = abs(self.to_screen.m11()) < abs(self.to_screen.m12())  # the view is turned a quarter
        self._lettered: list[Box] = []
        self._spared: list[QRectF] = []
        seen = self.to_screen.inverted()[0].mapRect(screen)
        self.visible = Box(seen.left(), seen.top(), seen.right(), seen.bottom())

    def style(self, fill: QColor | None, stroke: QColor | None, width: float = 1, dashed: bool = False) -> None:
        self.painter.setBrush(fill or Qt.BrushStyle.NoBrush)
        if stroke is None:
            self.painter.setPen(Qt.PenStyle.NoPen)
        else:
            dashes = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
            self.painter.setPen(QPen(stroke, width * self.pixel, dashes, Qt.PenCapStyle.FlatCap))

    def line(self, start: Point, end: Point, colour: QColor, width: float = 1, dashed: bool = False) -> None:
        self.style(None, colour, width, dashed)
        self.painter.drawLine(QPointF(*start), QPointF(*end))

    def box(self, box: Box, fill: QColor) -> None:
        self.painter.fillRect(rect_of(box), fill)

    def polygon(
        self,
        corners: Sequence[Point],
        fill: QColor | None,
        stroke: QColor | None,
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        self.style(fill, stroke, width, dashed)
        self.painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))

    def trail(self, points: Sequence[Point], colour: QColor, width: float = 1, dashed: bool = False) -> None:
        self.style(None, colour, width, dashed)
        self.painter.drawPolyline(QPolygonF([QPointF(*point) for point in points]))

    def region(self, borders: Sequence[Sequence[Point]], fill: QColor, stroke: QColor) -> None:
        """A border inside another is a hole."""
        path = QPainterPath()
        for border in borders:
            path.addPolygon(QPolygonF([QPointF(*point) for point in border]))
        self.style(fill, stroke)
        self.painter.drawPath(path)

    def circle(
        self,
        centre: Point,
        radius: float,
        fill: QColor | None,
        stroke: QColor | None = None,
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        self.style(fill, stroke, width, dashed)
        self.painter.drawEllipse(QPointF(*centre), radius, radius)

    def dot(self, centre: Point, colour: QColor, pixels: float = 3) -> None:
        self.circle(centre, pixels * self.pixel, colour)

    def text(
        self,
        at: Point,
        words: str,
        colour: QColor,
        size: int = 12,
        bold: bool = False,
        down: float = 0,
        plate: bool = False,
        inside: Box | None = None,
    ) -> None:
        """Centred on a point, or `down` pixels below it on the screen.

        A label with `inside`, from `room_in`, keeps within that, and goes to the point's other side if it must.
        Lettering is drawn in pixels: it stays upright, and fonts under one point measure wrongly.
        """
        lettering, width = _lettering(words, size, bold)
        if not (self.visible if inside else self.visible.grown((width + abs(down)) * self.pixel)).contains(at):
            return
        centre, half = self.to_screen.map(QPointF(*at)), (size + 5 * plate) / 2
        x, middle = centre.x(), centre.y()
        if inside:
            x = max(inside.left + width / 2 + 4, min(x, inside.right - width / 2 - 4))
        sides = (middle + down, middle - down) if inside else (middle + down,)
        boxes = [Box(x - width / 2 - 2, y - half, x + width / 2 + 2, y + half) for y in sides]
        if inside and (hidden := self._hidden_by(boxes[0])) and self._hidden_by(boxes[1]) < hidden:
            boxes.reverse()
        for box in boxes:
            if (not inside or (inside.top <= box.top and box.bottom <= inside.bottom)) and self._claim(box):
                break
        else:
            return
        painter = self.painter
        painter.setWorldMatrixEnabled(False)
        if plate:
            painter.fillRect(rect_of(box).adjusted(-2, 0, 2, 0), _PLATE)
        painter.setFont(font(size, bold))
        painter.setPen(colour)
        painter.drawStaticText(QPointF(x - width / 2, box.top + half - size * 0.6), lettering)
        painter.setWorldMatrixEnabled(True)

    def keep_clear(self, boxes: Iterable[Box]) -> None:
        """A label that may go on either side of its point takes the side that hides less of these."""
        self._spared += (self.to_screen.mapRect(rect_of(box)) for box in boxes)

    def _hidden_by(self, label: Box) -> float:
        hidden = filter(rect_of(label).intersects, self._spared)
        return sum((shared := each & rect_of(label)).width() * shared.height() for each in hidden)

    def _claim(self, box: Box) -> bool:
        """Of two labels in one layer that would print over each other, the first is kept."""
        left, top, right, bottom = box
        for other in self._lettered:
            if other[1] < bottom and top < other[3] and other[0] < right and left < other[2]:
                return False
        self._lettered.append(box)
        return True

    def room_in(self, box: Box) -> Box:
        """As much of it as is on the screen, in pixels."""
        room = self.to_screen.mapRect(rect_of(box)) & self.screen
        return Box(room.left(), room.top(), room.right(), room.bottom())

    def callout(self, at: Point, title: str, lines: Sequence[str], colour: QColor, away: float = 16) -> None:
        """A box of words near a point, on the side that has room."""
        texts = [(title, font(14, True), theme.TEXT), *((line, font(12), theme.MUTED) for line in lines if line)]
        width = max(QFontMetricsF(face).horizontalAdvance(words) for words, face, _ in texts) + 18
        height = 18 * len(texts) + 10
        anchor, screen = self.to_screen.map(QPointF(*at)), self.screen.adjusted(4, 4, -4, -4)
        x = anchor.x() + 16 if anchor.x() + 16 + width < screen.right() else anchor.x() - 16 - width
        y = anchor.y() + away if anchor.y() + away + height < screen.bottom() else anchor.y() - away - height
        x = max(screen.left(), min(x, screen.right() - width))
        y = max(screen.top(), min(y, screen.bottom() - height))
        painter = self.painter
        painter.setWorldMatrixEnabled(False)
        painter.setPen(QPen(colour, 1))
        painter.setBrush(theme.faded(theme.BACKDROP, 0.93))
        painter.drawRoundedRect(QRectF(x, y, width, height), 5, 5)
        for index, (words, face, ink) in enumerate(texts):
            painter.setFont(face)
            painter.setPen(ink)
            painter.drawText(QPointF(x + 9, y + 19 + 18 * index), words)
        painter.setWorldMatrixEnabled(True)
