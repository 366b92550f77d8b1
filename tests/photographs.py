"""A made-up photograph of a table: a pinhole camera with a bending lens, so the truth is known."""

import numpy as np
from PIL import Image, ImageDraw

SIZE = (1600, 1200)
CORNERS = [(0, 0), (72, 0), (72, 48), (0, 48)]
EDGE_MIDDLES = [(36, 0), (72, 24), (36, 48), (0, 24)]


def seen_at(x, y, bend=-0.12, tilt=0.6, swing=0.1):
    """Uses the polynomial lens model, which is not the one that the program fits."""
    dx, dy = x - 36, y - 24
    right, ahead = dx * np.cos(swing) - dy * np.sin(swing), dx * np.sin(swing) + dy * np.cos(swing)
    u, v = np.array([right, ahead * np.cos(tilt)]) / (75 - ahead * np.sin(tilt))
    scale = 1250 * (1 + bend * (u * u + v * v))
    return float(SIZE[0] / 2 + scale * u), float(SIZE[1] / 2 + scale * v)


def photograph(*bases):
    """Green felt, with a white 25 mm base at each point."""
    image = Image.new("RGB", SIZE, "black")
    steps = np.linspace(0, 1, 30)[:, None]
    rim = [
        point
        for a, b in zip(CORNERS, [*CORNERS[1:], CORNERS[0]], strict=True)
        for point in a + steps * np.subtract(b, a)
    ]
    draw = ImageDraw.Draw(image)
    draw.polygon([seen_at(*point) for point in rim], "darkgreen")
    for x, y in bases:
        draw.polygon([seen_at(x + 0.49 * np.cos(a), y + 0.49 * np.sin(a)) for a in np.linspace(0, 6.28, 24)], "white")
    return image
