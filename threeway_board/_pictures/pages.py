"""What the printed page and the report share. Everything that goes into them is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape

import numpy as np
from PySide6.QtCore import QIODevice, QMarginsF
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPdfWriter, QTextDocument

from threeway_board._model.game import Game
from threeway_board._pictures import theme
from threeway_board._pictures.canvas import font

_MARGIN_MM = 12


def element(tag: str, text: object, kind: str = "") -> str:
    return f"<{tag}{f' class={kind}' if kind else ''}>{escape(str(text))}</{tag}>"


def led_by(strong: object, rest: object) -> str:
    return f"{element('b', strong)} {escape(str(rest))}"


def named(game: Game, seat: int, rest: str = "") -> str:
    """A player's symbol and name."""
    return element("span", theme.GLYPHS[seat], f"p{seat}") + escape(f" {game.players[seat]}{rest}")


def grid(heading: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "figures") -> str:
    """Its cells are HTML already."""
    head = "".join(f'<th align=left width="{100 // len(heading)}%">{cell}</th>' for cell in heading)
    body = "".join(f"<tr>{''.join(f'<td valign=top>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table class={kind} width="100%" cellspacing=0 cellpadding=3><tr>{head}</tr>{body}</table>'


def typeset(html: str, pixels: int, style: str = "") -> QTextDocument:
    """For paper."""
    document = QTextDocument()
    document.setDocumentMargin(0)
    document.setDefaultFont(font(pixels))
    inks = "".join(f".p{seat} {{ color: {colour.darker(135).name()} }}" for seat, colour in enumerate(theme.PLAYERS))
    document.setDefaultStyleSheet(f"body {{ color: black }} th {{ border-bottom: 1px solid #999 }} {inks} {style}")
    document.setHtml(f"<body>{html}</body>")
    return document


def for_paper(image: QImage) -> QImage:
    """Swap light and dark but keep every hue, so that a print is not a page of ink."""
    light = image.convertToFormat(QImage.Format.Format_RGB32)
    colours = np.frombuffer(light.bits(), np.uint8).reshape(-1, 4)[:, :3]
    red, green, blue = (colours[:, channel].astype(np.int16) for channel in range(3))
    shift = 255 - np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    colours[:] = np.minimum((colours + shift[:, None]) * np.float32(1.13), 255)
    return light


def a4(buffer: QIODevice, title: str) -> QPdfWriter:
    """At 96 dots to the inch, so that sizes mean what they do on screen."""
    pdf = QPdfWriter(buffer)
    pdf.setTitle(title)
    pdf.setResolution(96)
    pdf.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    pdf.setPageMargins(QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
    return pdf
