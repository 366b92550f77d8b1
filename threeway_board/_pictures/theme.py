"""Every colour, and the symbols that tell players apart without colour."""

import math
from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap, QPolygonF

from threeway_board._geometry.tolerance import Verdict
from threeway_board._model.terrain import Ground, Kind

BACKDROP = QColor("#181b1d")
PANEL = QColor("#22272a")
CARD = QColor("#2c3136")
CONTROL = QColor("#394049")
TEXT = QColor("#eef0ea")
MUTED = QColor("#a9b0aa")
FELT = QColor("#33483a")
FRAME = QColor("#3d3029")
GOLD = QColor("#f2cf68")
LEGAL = QColor("#7fe3a0")
FAULT = QColor("#ff6b76")
ALARM = QColor("#c9353f")
DOUBT = QColor("#fff200")
PLAYERS = (QColor("#e8743b"), QColor("#56b1e6"), QColor("#cf9be4"))
GROUNDS = {Ground.OPEN: QColor("#56623d"), Ground.DIFFICULT: QColor("#244029"), Ground.IMPASSABLE: QColor("#5f5b55")}
TERRAIN = dict(zip(Kind, map(QColor, ("#244029", "#56623d", "#74483c", "#77746d", "#2f5570")), strict=True))
VERDICTS = {None: TEXT, Verdict.IN: LEGAL, Verdict.OUT: FAULT, Verdict.TOO_CLOSE: GOLD}

GLYPHS = "▲■◆"
# A triangle, a square and a diamond, each about two units across.
SYMBOLS = tuple(
    QPolygonF([QPointF(x, y) for x, y in corners])
    for corners in (
        ((0, -1), (1, 0.75), (-1, 0.75)),
        ((-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)),
        ((0, -1), (1, 0), (0, 1), (-1, 0)),
    )
)


STAR = QPolygonF(
    [QPointF(math.sin(n * math.pi / 5), -math.cos(n * math.pi / 5)) * (1.1 if n % 2 else 2.1) for n in range(10)]
)


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


@cache
def player_icon(player: int) -> QIcon:
    pixmap = QPixmap(96, 96)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(48, 48)
        painter.scale(44, 44)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(PLAYERS[player])
        painter.drawPolygon(SYMBOLS[player])
    return QIcon(pixmap)
