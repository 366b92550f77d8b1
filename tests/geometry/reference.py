"""Geometry by another method, with no shapely: support functions of convex shapes."""

import math

import numpy as np
from hypothesis import strategies as st

from threeway_board._geometry.base import Base, Footprint, Shape


def round_base(size):
    return Base(Shape.ROUND, size, size)


_sizes = st.floats(15, 170)
bases = st.one_of(
    st.builds(round_base, _sizes), st.builds(Base, st.sampled_from([Shape.RECTANGLE, Shape.OVAL]), _sizes, _sizes)
)
footprints = st.builds(Footprint, bases, st.floats(0, 24), st.floats(0, 16), st.floats(0, 360))


def support(footprint, angles):
    """How far the base reaches in each direction."""
    base, x, y, facing = footprint
    local = angles - math.radians(facing)
    across, along = base.width / 2 * np.cos(local), base.depth / 2 * np.sin(local)
    own = np.abs(across) + np.abs(along) if base.shape is Shape.RECTANGLE else np.hypot(across, along)
    return x * np.cos(angles) + y * np.sin(angles) + own


def separation(a, b):
    """The widest strip that fits between two bases; negative when they overlap."""
    best, width = 0.0, math.pi
    for _ in range(6):
        angles = np.linspace(best - width, best + width, 2001)
        strips = -support(b, angles + math.pi) - support(a, angles)
        best, width = angles[strips.argmax()], width / 500
    return strips.max()


def farthest(footprint, point):
    angles = np.linspace(0, math.tau, 4001)
    return (support(footprint, angles) - point.x * np.cos(angles) - point.y * np.sin(angles)).max()
