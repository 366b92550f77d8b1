"""Every colour, and the symbols that tell players apart without colour."""

from functools import cache
from string import Template

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap, QPolygonF
from PySide6.QtWidgets import QApplication

from threeway_board._geometry.tolerance import Verdict
from threeway_board._model.terrain import Ground
from threeway_board._storage.locations import shipped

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
DOUBT = QColor("#fff200")
PLAYERS = (QColor("#e8743b"), QColor("#56b1e6"), QColor("#cf9be4"))
GROUNDS = {Ground.OPEN: QColor("#56623d"), Ground.DIFFICULT: QColor("#244029"), Ground.IMPASSABLE: QColor("#5f5b55")}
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


def apply_theme(app: QApplication) -> None:
    app.setStyle("Fusion")
    palette = QPalette(CONTROL, PANEL)
    palette.setColor(QPalette.ColorRole.Base, BACKDROP)
    palette.setColor(QPalette.ColorRole.Highlight, QColor("#3f5a49"))
    palette.setColor(QPalette.ColorRole.HighlightedText, TEXT)
    palette.setColor(QPalette.ColorRole.PlaceholderText, MUTED.darker(130))
    app.setPalette(palette)
    colours = {name.lower(): value.name() for name, value in globals().items() if isinstance(value, QColor)}
    sheet = Template(shipped("resources/theme.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.safe_substitute(colours, icons=shipped("resources/icons").as_posix()))
    app.setWindowIcon(QIcon(str(shipped("resources/icons/threeway-board.svg"))))
