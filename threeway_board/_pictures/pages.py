"""What the printed page and the report share. Everything that goes into them is escaped here."""

import base64
from collections.abc import Iterable, Sequence
from html import escape

import numpy as np
from PySide6.QtCore import QIODevice, QMarginsF
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPdfWriter

from threeway_board._pictures.whole_table import png_of

_MARGIN_MM = 12


def element(tag: str, text: object) -> str:
    return f"<{tag}>{escape(str(text))}</{tag}>"


def bullets(lines: Iterable[str]) -> str:
    return f"<ul>{''.join(element('li', line) for line in lines)}</ul>"


def grid(heading: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = [
        "".join(element("th", cell) for cell in heading),
        *("".join(element("td", c) for c in row) for row in rows),
    ]
    return f'<table border="1" cellspacing="0" cellpadding="4"><tr>{"</tr><tr>".join(lines)}</tr></table>'


def figure(image: QImage, description: str, width: int) -> str:
    data = base64.b64encode(png_of(image)).decode()
    return f'<p><img width="{width}" alt="{escape(description)}" src="data:image/png;base64,{data}"></p>'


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
