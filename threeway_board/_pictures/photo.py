"""The painter for a photograph lying under the board."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from threeway_board._pictures.canvas import Canvas, rect_of
from threeway_board._pictures.picture import Picture


@lru_cache(maxsize=4)
def _image(jpeg: bytes, halvings: int) -> QImage:
    """Painting shrinks by sampling, which sparkles, so a smaller copy is used from afar."""
    if halvings == 0:
        return QImage.fromData(jpeg)
    return _image(jpeg, 0).scaledToWidth(
        _image(jpeg, 0).width() >> halvings, Qt.TransformationMode.SmoothTransformation
    )


def paint_photo(canvas: Canvas, picture: Picture) -> None:
    if photo := picture.photo:
        area = rect_of(photo.covers)
        needed = area.width() / canvas.pixel * canvas.painter.device().devicePixelRatio()
        halvings = max(0, int(_image(photo.jpeg.data, 0).width() / needed).bit_length() - 1)
        canvas.painter.save()
        canvas.painter.setClipRect(rect_of(picture.game.table.box), Qt.ClipOperation.IntersectClip)
        canvas.painter.drawImage(area, _image(photo.jpeg.data, halvings))
        canvas.painter.restore()
