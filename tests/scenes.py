"""Rendered photographs with tags, so the truth is known.

They share no code with the program's camera: the lens is a division model, the cards are bent, and each base has a
thickness and a bevel of its own. Figures are stacks of balls that lean over their bases.
"""

import io
import itertools
import math
import random
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from PIL import ExifTags, Image

MM = 1 / 25.4
EDGE_TAGS = {63: (1.5, 1.5), 65: (36, 1.5), 62: (70.5, 1.5), 60: (1.5, 46.5), 64: (36, 46.5), 61: (70.5, 46.5)}
GROUNDS = (70, 110, 45), (150, 125, 85), (55, 75, 50), (120, 120, 115)
RIMS = (18, 18, 18), (80, 50, 30), (55, 90, 40), (18, 18, 18)


class Piece(NamedTuple):
    base: str  # "25", "25x50", "oval 35x60", or for a block "100x80"
    x: float
    y: float
    facing: float = 0
    height: float = 0
    files: int = 1
    ranks: int = 1

    def rim(self, inset=0.0, count=96):
        sizes = [float(each) * MM / 2 - inset for each in self.base.removeprefix("oval ").split("x")]
        a, b = sizes[0], sizes[-1]
        angles = np.linspace(0, math.tau, count, endpoint=False)
        points = np.column_stack((a * np.cos(angles), b * np.sin(angles)))
        if "x" in self.base and "oval" not in self.base:
            corners = np.array([(-a, -b), (a, -b), (a, b), (-a, b), (-a, -b)])
            points = np.concatenate([np.linspace(p, q, count // 4) for p, q in itertools.pairwise(corners)])
        return np.add(turned(points, self.facing), (self.x, self.y))

    def gap_to(self, other):
        return np.linalg.norm(self.rim(count=400)[:, None] - other.rim(count=400), axis=2).min()


def turned(points, degrees):
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return points @ np.array([(cos, sin), (-sin, cos)])


class Scene:
    def __init__(self, seed, middle=(0, 0), distance=17, tilt=None, size=(2400, 1800), swing=None):
        self.chance = chance = random.Random(seed)
        self.size, self.focal_mm, self.bend = size, chance.uniform(24, 28), chance.uniform(-0.025, 0.025)
        tilt = math.radians(chance.uniform(0, 30) if tilt is None else tilt)
        swing = math.radians(chance.uniform(0, 360) if swing is None else swing)
        right, down = np.array([math.cos(swing), math.sin(swing), 0]), np.array([-math.sin(swing), math.cos(swing), 0])
        ahead = -down * math.sin(tilt) + np.array([0, 0, -math.cos(tilt)])
        self.axes = np.array([right, down * math.cos(tilt) + np.array([0, 0, -math.sin(tilt)]), ahead])
        self.eye, self.focal = np.array([*middle, 0]) - distance * ahead, self.focal_mm / 43.27 * math.hypot(*size)
        self.centre = np.array(size) / 2 + [chance.uniform(-15, 15) for _ in size]
        self.pieces, self.cards, self.noise = [], [], np.random.default_rng(seed)

    def pinhole(self, points, height=0.0):
        points = np.atleast_2d(points)
        seen = (np.column_stack((points, np.broadcast_to(height, len(points)))) - self.eye) @ self.axes.T
        return self.focal * seen[:, :2] / seen[:, 2:] + self.centre

    def _unbent(self, pixels):
        offsets = pixels - self.centre
        return self.centre + offsets / (
            1 + self.bend * (offsets**2).sum(-1, keepdims=True) * 4 / np.square(self.size).sum()
        )

    def pixel(self, x, y, height=0.0):
        found = wanted = self.pinhole((x, y), height)[0]
        for _ in range(10):
            found = found + wanted - self._unbent(found)
        return found.tolist()

    def shows(self, x, y, margin=0.1):
        return all(
            margin * side < at < (1 - margin) * side for at, side in zip(self.pixel(x, y), self.size, strict=True)
        )

    def click(self, piece):
        """Up to a quarter of an inch off."""
        off, angle = 0.25 * math.sqrt(self.chance.random()), self.chance.uniform(0, math.tau)
        return self.pixel(piece.x + off * math.cos(angle), piece.y + off * math.sin(angle), piece.height)

    def card(self, tag, x, y, degrees=None, lift=0.0, curl=0.3, scale=1.0):
        degrees = self.chance.uniform(0, 360) if degrees is None else degrees
        bends = [self.chance.gauss(0, curl * MM) for _ in range(4)]
        self.cards.append((tag, x, y, degrees, lift + self.chance.uniform(0.3, 1) * MM, bends, scale))

    def ring_of_cards(self, count=6, radius=5.8, **lie):
        for tag in range(count):
            angle, out = math.tau * (tag + 0.3) / count, radius + 2
            while not self.shows(x := out * math.cos(angle), y := out * math.sin(angle), 0.13):
                out -= 0.25
            self.card(tag, x, y, **lie)

    def scatter(self, bases, box):
        for base in bases:
            for _ in range(200):
                x, y = self.chance.uniform(box[0], box[2]), self.chance.uniform(box[1], box[3])
                piece = Piece(base, x, y, self.chance.uniform(0, 180), 0, *((5, 4) if base == "100x80" else (1, 1)))
                span = np.hypot(*(piece.rim() - (x, y)).T).max()
                clear = all(math.dist((x, y), card[1:3]) > 2 + span for card in self.cards)
                apart = all(
                    np.hypot(*(other.rim() - (x, y)).T).min() > span
                    and math.dist(other[1:3], (x, y)) > 2 * ("100x" in other.base)
                    for other in self.pieces
                )
                if clear and apart and self.shows(x, y) and all(math.dist(o[1:3], (x, y)) > span for o in self.pieces):
                    self.pieces.append(piece)
                    break

    def _fill(self, image, pixels, colour):
        cv2.fillPoly(image, [np.round((pixels * 2 - 0.5) * 16).astype(np.int32)], colour, cv2.LINE_8, 4)

    def _flocked(self, image, pixels, colour):
        left, top = np.maximum(np.floor(pixels.min(0) * 2).astype(int), 0)
        part = image[top : int(pixels[:, 1].max() * 2) + 2, left : int(pixels[:, 0].max() * 2) + 2]
        mask = np.zeros(part.shape[:2], np.uint8)
        if part.size:
            self._fill(mask, pixels - (left / 2, top / 2), 1)
            part[mask > 0] = self._flock(part.shape, colour)[mask > 0]

    def _flock(self, shape, colour):
        grains = self.noise.normal(1, 0.16, (shape[0] // 7 + 2, shape[1] // 7 + 2, 1)) * np.array(colour)
        return cv2.resize(np.clip(grains, 0, 255).astype(np.uint8), shape[1::-1], interpolation=cv2.INTER_LINEAR)

    def _draw_card(self, image, tag, x, y, degrees, lift, bends, scale):
        side, card = (60 * MM * scale, 1.27) if tag >= 60 else (40 * MM * scale, 1.3)
        cells = cv2.aruco.generateImageMarker(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_100), tag, 6)

        def patch(left, top, width, colour):
            u, v = (np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * width + (left, top)).T
            height = lift + bends[0] * u + bends[1] * v + 2 * abs(bends[2]) * u * u + 2 * abs(bends[3]) * v * v
            self._fill(
                image, self.pinhole(np.add(turned(np.column_stack((u, v)) * side, degrees), (x, y)), height), colour
            )

        patch(-card / 2, -card / 2, card, (228, 225, 215))
        for row, column in zip(*np.nonzero(cells == 0), strict=True):
            patch(column / 6 - 0.5, row / 6 - 0.5, 1 / 6, (38, 36, 36))

    def _draw_base(self, image, piece):
        chance = self.chance
        thick, bevel, rim = chance.uniform(2.6, 3.8) * MM, chance.uniform(0.6, 1.3) * MM, chance.choice(RIMS)
        if piece.height:
            self._flocked(image, self.pinhole(piece.rim(-0.5), piece.height), (125, 120, 100))
        for share in np.linspace(0, 1, 14):
            self._fill(image, self.pinhole(piece.rim(share * bevel), piece.height + share * thick), rim)
        self._flocked(image, self.pinhole(piece.rim(bevel), piece.height + thick), chance.choice(GROUNDS[:3]))

    def _draw_figure(self, image, x, y, height, girth):
        chance, colours = self.chance, [[self.chance.randrange(20, 230) for _ in range(3)] for _ in range(3)]
        balls = [
            (side * 0.4 * girth * (1 - up), 0, up * 0.5, 0.09, 0) for side in (-1, 1) for up in np.linspace(0, 1, 8)
        ]
        balls += [(0, 0, up, chance.uniform(0.45, 0.6) * girth, 1) for up in np.linspace(0.5, 0.95, 6)]
        balls += [
            (0.5 * girth + out * chance.uniform(0.95, 1), out * 0.4, 0.8 + 0.3 * out, 0.04, 2)
            for out in np.linspace(0, 0.8, 30)
        ]
        heading = chance.uniform(0, 360)
        for dx, dy, up, radius, colour in sorted([*balls, (0, 0, 1.1, 0.11, 2)], key=lambda ball: ball[2]):
            at = np.add(turned(np.array([dx, dy]), heading), (x, y))
            size = 2 * radius * self.focal / np.linalg.norm(self.eye - (*at, height + up))
            middle = np.round(self.pinhole(at, height + 0.13 + up)[0] * 2).astype(int).tolist()
            for share in (1, 0.75, 0.45):
                cv2.circle(
                    image,
                    middle,
                    max(1, round(size * share)),
                    [min(255, c * (1.5 - 0.7 * share)) for c in colours[colour]],
                    -1,
                )

    def jpeg(self, blur=0.8, exif=True):
        """Drawn at twice the size."""
        width, height = self.size
        image = self._flock((2 * height, 2 * width, 3), self.chance.choice(GROUNDS))
        for card in self.cards:
            self._draw_card(image, *card)
        pieces = sorted(self.pieces, key=lambda piece: -math.dist(piece[1:3], self.eye[:2]))
        for piece in pieces:
            self._draw_base(image, piece)
        for piece in pieces:
            spots = np.array(
                [
                    (f - (piece.files - 1) / 2, r - (piece.ranks - 1) / 2)
                    for f in range(piece.files)
                    for r in range(piece.ranks)
                ]
            )
            girth = 0.35 if len(spots) > 1 else 0.9 * np.hypot(*(piece.rim() - piece[1:3]).T).min()
            for x, y in turned(spots * 20 * MM, piece.facing) + piece[1:3]:
                self._draw_figure(image, x, y, piece.height, girth)
        image = cv2.resize(image, self.size, interpolation=cv2.INTER_AREA)
        grid = np.stack(np.meshgrid(np.arange(width, dtype="f"), np.arange(height, dtype="f")), -1) + 0.5
        sources = (self._unbent(grid) - 0.5).astype("f")
        image = cv2.remap(image, sources[..., 0], sources[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        facts, data = Image.Exif(), io.BytesIO()
        if exif:
            facts.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.FocalLengthIn35mmFilm] = round(self.focal_mm)
            facts.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "a secret place"
        Image.fromarray(cv2.GaussianBlur(image, (0, 0), blur)).save(data, "JPEG", quality=88, exif=facts)
        return data.getvalue()


@cache
def close_up(seed, size=(2400, 1800)):
    scene = Scene(seed, size=size)
    scene.ring_of_cards(4 + seed % 3)
    scene.scatter(["100x80", "oval 35x60", "25x50", "40", "40", "32", *["25"] * 12], (-8, -8, 8, 8))
    return scene, scene.jpeg(exif=seed % 4 != 3)


@cache
def whole_table(seed):
    scene = Scene(seed, (36, 24), 68, tilt=15 + 3 * seed, size=(4000, 3000), swing=4 * seed - 5)
    for tag, (x, y) in EDGE_TAGS.items():
        scene.card(tag, x + scene.chance.gauss(0, 0.03), y + scene.chance.gauss(0, 0.03), scene.chance.gauss(0, 0.7))
    scene.scatter(["100x80", *["25", "25", "40"] * 10], (3, 3, 69, 45))
    return scene, scene.jpeg()
