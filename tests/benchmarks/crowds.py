"""Crowded tables, and the stock Qt view that the board is measured against."""

import math
import random

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsScene, QGraphicsSimpleTextItem, QGraphicsView

from tests.tables import table

SIZE = (1600, 1000)
MIXED = ["25"] * 12 + ["32", "32", "40", "40", "25x25", "25x25", "25x50", "oval 35x50"]


def crowd(count, waiting=0):
    """Mixed bases at random facings, in warbands of 20, spread over the whole table. 6,000 cannot help overlapping."""
    chance, columns = random.Random(count), math.ceil(math.sqrt(count * 1.5))
    step, rows = 70 / columns, []
    for n in range(count):
        x, y = (1 + (cell + 0.5 + chance.uniform(-0.1, 0.1)) * step for cell in (n % columns, n // columns))
        rows.append(f"{'ABC'[n // 20 % 3]},M{n},{chance.choice(MIXED)},{x},{y},{chance.uniform(0, 360)},W{n // 20}")
    return table(*rows, *(f"A,Late,{40 if n == 0 else 25},,,,Late" for n in range(waiting)))


class Baseline(QGraphicsView):
    """One antialiased, labelled stock ellipse item for each model."""

    def __init__(self, game):
        super().__init__()
        self.setScene(QGraphicsScene(-200, -200, 472, 448, self))
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.kept = []
        for model in game.on_board:
            width, depth = model.base.width, model.base.depth
            item = self.scene().addEllipse(
                -width / 2, -depth / 2, width, depth, QPen(QColor("black"), 0.05), QColor("orange")
            )
            item.setPos(*model.place.point)
            label = QGraphicsSimpleTextItem(model.name, item)
            label.setScale(0.03)
            self.kept += [item, label]
        self.resize(*SIZE)
        self.show()

    def look(self, zoom, dx=0):
        self.resetTransform()
        self.scale(zoom, zoom)
        self.centerOn(36 + dx, 24)
