"""All the ground that a base can cover in one move. For drawing only."""

import math

from threeway_board._geometry.base import Point
from threeway_board._geometry.on_demand import np, shapely
from threeway_board._geometry.ways import Reach, Walker

_CELL = 0.25  # inches; a long move has coarser cells
_MOST_RINGS = 24


def reach_area(walker: Walker, start: Point, allowance: float, radius: float) -> list[list[Point]]:
    """Its borders. Places are tried on a polar grid, and each run of them along a ray is one wedge."""
    rings = min(_MOST_RINGS, math.ceil(allowance / _CELL))
    if not rings:
        return []
    rays, starts = max(48, 4 * rings), np.array([start], dtype=float)
    radii, angles = np.linspace(0, allowance, rings + 1), np.arange(rays) * math.tau / rays
    points = starts + np.column_stack([np.outer(f(angles), radii).ravel() for f in (np.cos, np.sin)])
    walker = walker.near(starts, allowance)
    reached = walker.can_stand(points)
    reached[reached] = np.isfinite(Reach(walker, starts, allowance).costs(points[reached]))
    edges = np.diff(np.pad(reached.reshape(rays, -1), ((0, 0), (1, 1))).astype(int))
    (ray, first), (_, after) = np.nonzero(edges > 0), np.nonzero(edges < 0)
    corner_radii = np.column_stack((radii[first], radii[after - 1] + 1e-3))[:, (0, 1, 1, 0)]
    corner_angles = angles[ray, None] + np.array((-1, -1, 1, 1)) * 1.02 * math.pi / rays
    wedges = shapely.polygons(np.stack([corner_radii * f(corner_angles) for f in (np.cos, np.sin)], axis=2) + start)
    covered = shapely.union_all(shapely.convex_hull(wedges)).simplify(0.02).buffer(radius, quad_segs=6)
    return [[Point(*xy) for xy in ring.coords] for ring in shapely.get_rings(shapely.get_parts(covered))]
