"""Painters for the models."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from threeway_board._geometry.base import Base, Footprint, Shape
from threeway_board._geometry.outline import contours, outline_of
from threeway_board._geometry.tolerance import Verdict
from threeway_board._model.army import Model
from threeway_board._model.placing import middle, standing
from threeway_board._model.scenario import Layer
from threeway_board._model.words import shortened
from threeway_board._rules.referee import flagged, unit_mark
from threeway_board._rules.three_armies.ring import doubtful, in_ring
from threeway_board._ui import theme
from threeway_board._ui.board.canvas import Canvas
from threeway_board._ui.board.picture import Picture

_NAMES_FROM = 48  # pixels to the inch


_RIMS = {Verdict.IN: theme.TEXT, Verdict.OUT: theme.BACKDROP, Verdict.TOO_CLOSE: theme.DOUBT}


class Look(NamedTuple):
    """All that decides how a base is drawn."""

    player: int
    base: Base
    leader: bool = False
    ring: Verdict = Verdict.OUT
    selected: bool = False
    faulty: bool = False


def _shape(painter: QPainter, base: Base, grown: float, fill: QColor) -> None:
    width, depth = base.width + 2 * grown, base.depth + 2 * grown
    painter.setBrush(fill)
    draw = painter.drawRect if base.shape is Shape.RECTANGLE else painter.drawEllipse
    draw(QRectF(-width / 2, -depth / 2, width, depth))


def draw_base(painter: QPainter, look: Look, pixel: float) -> None:
    """At the origin, facing up. Rims are drawn inward, so a base never looks bigger than it is."""
    base, radius = look.base, look.base.inner_radius
    painter.setPen(Qt.PenStyle.NoPen)
    if look.selected:
        _shape(painter, base, 2 * pixel, theme.GOLD)
    _shape(painter, base, 0, _RIMS[look.ring])
    rim = min((0.8 if look.ring is Verdict.OUT else 1.7) * pixel, radius / 3)
    _shape(painter, base, -rim, theme.PLAYERS[look.player])
    if base.shape is not Shape.ROUND:
        painter.setBrush(theme.faded(theme.TEXT, 0.85))
        half = base.width / 2 - rim if base.shape is Shape.RECTANGLE else radius / 5
        painter.drawRect(QRectF(-half, rim - base.depth / 2, 2 * half, radius / 4))
    painter.scale(radius * 0.45, radius * 0.45)
    painter.setBrush(theme.TEXT if look.leader else theme.BACKDROP)
    painter.drawPolygon(theme.SYMBOLS[look.player])
    if look.ring is Verdict.TOO_CLOSE:
        painter.setBrush(theme.DOUBT)
        painter.drawEllipse(QPointF(), 0.6, 0.6)
    if look.faulty:
        for colour, width in ((theme.TEXT, 0.9), (theme.FAULT.darker(140), 0.5)):
            painter.setPen(QPen(colour, width))
            painter.drawLine(QPointF(-1.4, -1.4), QPointF(1.4, 1.4))
            painter.drawLine(QPointF(-1.4, 1.4), QPointF(1.4, -1.4))


def draw_bases(canvas: Canvas, bases: Iterable[tuple[Footprint, Look]]) -> None:
    for (base, x, y, facing), look in bases:
        placed = QTransform(canvas.to_screen).translate(x, y)
        canvas.painter.setWorldTransform(placed if base.shape is Shape.ROUND else placed.rotate(facing))
        draw_base(canvas.painter, look, canvas.pixel)
    canvas.painter.setWorldTransform(canvas.to_screen)


def draw_ghosts(canvas: Canvas, player: int, footprints: Iterable[Footprint]) -> None:
    canvas.painter.setOpacity(0.6)
    draw_bases(canvas, ((footprint, Look(player, footprint.base)) for footprint in footprints))
    canvas.painter.setOpacity(1)


def _looks(picture: Picture) -> list[tuple[Footprint, Look]]:
    game, wrong = picture.game, flagged(picture.game)
    ring: dict[int, Verdict] = {}
    if Layer.OBJECTIVE in picture.layers:
        ring = {m.id: Verdict.IN for m in in_ring(game)} | {m.id: Verdict.TOO_CLOSE for m in doubtful(game)}
    return [
        (
            m.footprint,
            Look(m.player, m.base, m.leader, ring.get(m.id, Verdict.OUT), m.id in picture.selection, m.id in wrong),
        )
        for m in game.on_board
    ]


def paint_models(canvas: Canvas, picture: Picture) -> None:
    seen = canvas.visible
    canvas.painter.setOpacity(0.6 if picture.photo else 1)  # so that the real base shows through
    draw_bases(
        canvas,
        ((f, look) for f, look in _looks(picture) if seen.grown(f.base.outer_radius).contains(f.centre)),
    )


def paint_names(canvas: Canvas, picture: Picture) -> None:
    """Units are named from afar and models close up."""
    if Layer.NAMES not in picture.layers:
        return
    game, close = picture.game, canvas.pixel < 1 / _NAMES_FROM
    groups: dict[int, list[Model]] = {}
    for model in game.on_board:
        if close and not game.unit(model.unit).files:
            if canvas.visible.contains(model.at.point):
                down = model.base.inner_radius / canvas.pixel * 0.7
                canvas.text(model.at.point, shortened(model.name, 18), theme.TEXT, 10, down=down, plate=True)
        else:
            groups.setdefault(game.host(model.unit).id, []).append(model)
    for unit_id, members in groups.items():
        if name := " · ".join(
            filter(None, [shortened(game.unit(unit_id).name, 24), unit_mark(game, game.unit(unit_id))])
        ):
            # A warband may be scattered; its name goes under its main body.
            heart = members[len(members) // 2].at.point
            models = [model for model in members if math.dist(model.at.point, heart) < 8]
            lowest = max(models, key=lambda m: canvas.to_screen.map(QPointF(*m.at.point)).y())
            centre = middle(models)
            drop = canvas.to_screen.map(QPointF(*lowest.at.point)).y() - canvas.to_screen.map(QPointF(*centre)).y()
            down = drop + lowest.footprint.half_extents()[not canvas.sideways] / canvas.pixel + 10
            canvas.text(centre, name, theme.faded(theme.TEXT, 0.8), 11, down=down)


def paint_range_ring(canvas: Canvas, picture: Picture) -> None:
    models = standing(picture.game, picture.selection)
    if picture.range_ring and models:
        for contour in contours([outline_of(model.footprint) for model in models], picture.range_ring):
            canvas.polygon(contour, theme.faded(theme.TEXT, 0.07), theme.TEXT, 1.4, dashed=True)
            top = min(contour, key=lambda point: point.y)
            canvas.text(top, picture.units.limit(picture.range_ring), theme.TEXT, 12, True, plate=True)
