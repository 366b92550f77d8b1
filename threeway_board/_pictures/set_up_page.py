"""One printable page for laying the real table out."""

from functools import partial
from html import escape

from attrs import evolve
from PySide6.QtCore import QIODevice, QRectF, Qt
from PySide6.QtGui import QPainter, QTextDocument

from threeway_board._model.game import Game
from threeway_board._model.scenario import SECTOR_LINES
from threeway_board._model.words import Units, listed
from threeway_board._pictures.canvas import font
from threeway_board._pictures.pages import a4, element, for_paper
from threeway_board._pictures.picture import Picture
from threeway_board._pictures.whole_table import board_image, written
from threeway_board._rules.briefing import briefing

_MAP_SHARE = 0.47  # of the page's height, at most


def _words(game: Game, units: Units) -> QTextDocument:
    sections = (
        f'<p style="margin: 6px 0 0 0">{"<br>".join([element("b", heading), *map(escape, lines)])}</p>'
        for heading, lines in briefing(game, units).items()
    )
    document = QTextDocument()
    document.setDefaultFont(font(12))
    document.setHtml(
        f'<body style="color: black">{"".join(sections)}<p>{element("small", game.scenario.credit)}</p></body>'
    )
    return document


def _write(game: Game, units: Units, buffer: QIODevice) -> None:
    picture = Picture.of(evolve(game, photo=None), units)
    if any(owner is not None for owner in game.owners):
        picture = evolve(picture, layers=picture.layers | {SECTOR_LINES})
    pdf, image, words = a4(buffer, game.scenario.name), for_paper(board_image(picture)), _words(game, units)
    with QPainter(pdf) as painter:
        painter.setFont(font(18, bold=True))
        painter.drawText(0, 18, game.scenario.name)
        painter.setFont(font(12))
        painter.drawText(0, 36, listed(game.players))
        size = image.size().toSizeF().scaled(pdf.width(), pdf.height() * _MAP_SHARE, Qt.AspectRatioMode.KeepAspectRatio)
        area = QRectF((pdf.width() - size.width()) / 2, 42, size.width(), size.height())
        painter.drawImage(area, image)
        # However much there is to say, it shrinks until it is one page.
        scale = 1.0
        words.setTextWidth(pdf.width())
        while words.size().height() * scale > pdf.height() - area.bottom():
            scale *= 0.95
            words.setTextWidth(pdf.width() / scale)
        painter.translate(0, area.bottom())
        painter.scale(scale, scale)
        words.drawContents(painter)


def set_up_page(game: Game, units: Units) -> bytes:
    return written(partial(_write, game, units))
