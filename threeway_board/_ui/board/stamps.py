"""Drawing hundreds of bases fast: each look is drawn once, and stamped wherever it is needed.

At rest a stamp is drawn for the very zoom on screen and placed to a quarter of a pixel, so it looks like
the vector drawing. Only while the zoom is changing are the last stamps stretched instead.
"""

import math
from functools import reduce
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform

from threeway_board._geometry.base import Footprint, Shape
from threeway_board._pictures.bases import Bases, Look, draw_base, draw_bases
from threeway_board._pictures.canvas import Canvas

_STEPS = 4  # places within a pixel, each way
_LARGEST_ZOOM = 64  # device pixels to the inch; closer than this few bases are in view, and stamps grow huge
_MOST_STRETCH = 2.0
_MOST_STAMPS = 12_000
_WORTH_MERGING, _LARGEST_SHEET = 300, 12_000_000  # stamps, and pixels
_PIXELS_FOR_A_STAMP = 2500  # of one large picture, that take as long to draw


class _Setting(NamedTuple):
    """Inches to device pixels, less any whole pixels of panning, which change no stamp."""

    zoom: float
    degrees: int
    dx: float
    dy: float
    ratio: float


class Stamps:
    def __init__(self) -> None:
        self.zooming = False
        self._setting = _Setting(0, 0, 0, 0, 1)
        self._stamps: dict[tuple[Look, float, int, int], QPixmap] = {}
        self._bases: Bases = ()
        self._placed: list[tuple[QPoint, QPixmap]] = []
        self._sheet: list[tuple[QPoint, QPixmap]] | None = None

    def draw(self, canvas: Canvas, bases: Bases) -> None:
        painter, view = canvas.painter, canvas.to_screen
        ratio = painter.device().devicePixelRatio()
        zoom, dx, dy = ratio / canvas.pixel, view.dx() * ratio, view.dy() * ratio
        if zoom > _LARGEST_ZOOM:
            draw_bases(canvas, bases)
            return
        setting = _Setting(zoom, round(math.degrees(math.atan2(view.m12(), view.m11()))), dx % 1, dy % 1, ratio)
        old = self._setting
        stretch = (
            self.zooming and setting.degrees == old.degrees and zoom / _MOST_STRETCH < old.zoom < zoom * _MOST_STRETCH
        )
        if fresh := bases is not self._bases or not (stretch or setting == old):
            self._place(bases, old if stretch else setting)
        scale = zoom / self._setting.zoom
        to_device = QTransform().translate(dx, dy).scale(scale, scale).translate(-self._setting.dx, -self._setting.dy)
        painter.setWorldTransform(to_device * QTransform.fromScale(1 / ratio, 1 / ratio))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        draw = painter.drawPixmap
        for corner, stamp in self._placed if fresh else self._merged():
            draw(corner, stamp)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setWorldTransform(view)

    def _merged(self) -> list[tuple[QPoint, QPixmap]]:
        """While only the view moves, all the stamps as one picture, if that is less work."""
        if len(self._placed) >= _WORTH_MERGING and self._sheet is None:
            area = reduce(QRect.united, (QRect(corner, stamp.size()) for corner, stamp in self._placed))
            self._sheet = self._placed
            if area.width() * area.height() < min(_PIXELS_FOR_A_STAMP * len(self._placed), _LARGEST_SHEET):
                sheet = QPixmap(area.size())
                sheet.fill(Qt.GlobalColor.transparent)
                with QPainter(sheet) as painter:
                    painter.translate(-area.topLeft())
                    for corner, stamp in self._placed:
                        painter.drawPixmap(corner, stamp)
                self._sheet = [(area.topLeft(), sheet)]
        return self._sheet or self._placed

    def _place(self, bases: Bases, setting: _Setting) -> None:
        old = self._setting
        if (setting.zoom, setting.degrees, setting.ratio) != (old.zoom, old.degrees, old.ratio) or len(
            self._stamps
        ) > _MOST_STAMPS:
            self._stamps = {}
        # During a drag the list is the same but for the few bases that moved.
        before = self._bases if setting == old and len(bases) == len(self._bases) else None
        self._setting, self._bases, self._sheet = setting, bases, None
        self._placed = [
            self._placed[index] if before and before[index] == base else self._placing(*base)
            for index, base in enumerate(bases)
        ]

    def _placing(self, footprint: Footprint, look: Look) -> tuple[QPoint, QPixmap]:
        zoom, degrees, dx, dy, _ = self._setting
        sin, cos = math.sin(math.radians(degrees)) * zoom, math.cos(math.radians(degrees)) * zoom
        x, within_x = divmod(round((footprint.x * cos - footprint.y * sin + dx) * _STEPS), _STEPS)
        y, within_y = divmod(round((footprint.x * sin + footprint.y * cos + dy) * _STEPS), _STEPS)
        key = look, degrees + (0 if look.base.shape is Shape.ROUND else footprint.facing), within_x, within_y
        stamp = self._stamps.get(key)
        if stamp is None:
            stamp = self._stamps[key] = self._stamp(*key)
        return QPoint(x - stamp.width() // 2, y - stamp.height() // 2), stamp

    def _stamp(self, look: Look, degrees: float, within_x: int, within_y: int) -> QPixmap:
        zoom, ratio = self._setting.zoom, self._setting.ratio
        margin = 1 + 3 * ratio * look.selected + zoom * look.base.inner_radius / 8 * look.faulty
        half_x, half_y = (
            math.ceil(reach * zoom + margin) for reach in Footprint(look.base, 0, 0, degrees).half_extents()
        )
        stamp = QPixmap(2 * half_x, 2 * half_y)
        stamp.fill(Qt.GlobalColor.transparent)
        with QPainter(stamp) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(half_x + within_x / _STEPS, half_y + within_y / _STEPS)
            painter.rotate(degrees)
            painter.scale(zoom, zoom)
            draw_base(painter, look, ratio / zoom)
        return stamp
