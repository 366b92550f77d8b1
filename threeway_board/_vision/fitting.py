"""Fit one camera to all the tags at once.

Each tag has a place and an angle, and a little lift, tilt and curl. Every unknown starts with a plausible spread, and
what is left of the camera's becomes the ±. Tags that lie worse than expected widen those spreads, and so the ±.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from threeway_board._geometry.base import MM_PER_INCH
from threeway_board._geometry.camera import BEND, CENTRE, FOCAL, PLACE, TURN, UNKNOWNS, Camera, cast, project
from threeway_board._geometry.on_demand import Floats
from threeway_board._geometry.table import Table
from threeway_board._vision.kit import EDGE, place_of, side_of
from threeway_board._vision.tags import SQUARE, Tag

_MM = 1 / MM_PER_INCH
_FILM_HALF_DIAGONAL, _USUAL_FOCAL = 21.63, 26.0  # mm
_SHARED = UNKNOWNS + 2  # the camera's, then the print's scale and the card's thickness
_OWN = 10  # for each tag: x, y, angle; lift, two tilts, three curls; and the bleeding, in pixels
_LIE = slice(3, 9)
_LIE_SPREADS = np.array([0.4, 0.7, 0.7, 1.2, 1.2, 1.2]) * _MM  # across the black square
_CARD = 0.7 * _MM
_FLUSH = 0.08  # how well an edge tag is laid, in inches
_EDGE_PIXELS = 0.3  # the spread of one spot, allowing for its neighbours sharing its error
_FREE = 1e3
_STEP = 1e-6
_ENOUGH_TO_OUTVOTE = 5
UNEVEN = 1.5
_ASTRAY = 3.0  # inches from where an edge tag belongs


class Printing(NamedTuple):
    scale: float = 1.0
    spread: float = 0.0012


class Fit(NamedTuple):
    camera: Camera
    tags: list[Tag]
    strains: list[float]
    unevenness: float  # 1 if the tags lie as flat as card usually does
    astray: bool  # edge tags were seen, but not where they belong
    left_out: int | None = None  # the id of one that does not lie on the table with the rest


def _first_guess(tags: Sequence[Tag], size: tuple[int, int], focal: float, scale: float) -> tuple[Floats, Floats]:
    """The camera's figures and each tag's corners on the table, from the plane through the tags' own poses."""
    pixels = focal * math.hypot(*size) / 2
    lens, corners = np.array([(pixels, 0, size[0] / 2), (0, pixels, size[1] / 2), (0, 0, 1)]), []
    for tag in tags:
        square = np.column_stack((SQUARE * side_of(tag.id) * scale, np.zeros(4)))
        _, turn, shift = cv2.solvePnP(square, tag.corners, lens, np.zeros(4), flags=cv2.SOLVEPNP_SQPNP)
        corners.append(square @ cv2.Rodrigues(turn)[0].T + shift.ravel())
    points = np.concatenate(corners)
    down = np.linalg.svd(points - points.mean(0))[2][-1]
    down *= np.sign(down @ points.mean(0))
    right = np.cross((0, 1, 0), down)
    right /= np.linalg.norm(right)
    figures = np.zeros(UNKNOWNS)
    figures[TURN] = cv2.Rodrigues(np.column_stack((right, np.cross(down, right), down)))[0].ravel()
    figures[PLACE][2], figures[FOCAL] = down @ points.mean(0), math.log(focal)
    return figures, np.array([cast(figures, size, tag.corners) for tag in tags])


def _poses(corners: Floats) -> Floats:
    """Each tag's x, y and angle."""
    sides = corners[:, 1] - corners[:, 0] + corners[:, 2] - corners[:, 3]
    return np.column_stack((corners.mean(1), np.arctan2(sides[:, 1], sides[:, 0])))


class _Problem:
    def __init__(self, tags: Sequence[Tag], size: tuple[int, int], focal_mm: float | None, printing: Printing) -> None:
        self.tags, self._size = tags, size
        self._of = np.concatenate([np.full(len(tag.spots), n) for n, tag in enumerate(tags)])
        self._spots, self._seen, self._whiter = (np.concatenate([tag[n] for tag in tags]) for n in (2, 3, 4))
        self._sides = np.array([side_of(tag.id) * printing.scale for tag in tags])[self._of]
        u, v = self._spots.T
        self._shapes = np.column_stack((np.ones(len(u)), u, v, u * u - 1 / 12, v * v - 1 / 12, u * v))
        self._pixels = np.array([_EDGE_PIXELS * max(1, tag.blur / 1.5) for tag in tags])[self._of]
        focal = (focal_mm or _USUAL_FOCAL) / _FILM_HALF_DIAGONAL
        figures, corners = _first_guess(tags, size, focal, printing.scale)
        self.at = np.concatenate((figures, [0, _CARD], np.pad(_poses(corners), ((0, 0), (0, _OWN - 3))).ravel()))
        self._expected, self._spreads = self.at.copy(), np.full(len(self.at), _FREE)
        # With no EXIF the picture may also have been cropped.
        self._spreads[FOCAL], self._spreads[CENTRE] = (0.05, 0.015) if focal_mm else (0.3, 0.04)
        self._spreads[BEND] = 0.05, 0.04, 0.03
        self._spreads[UNKNOWNS:_SHARED] = printing.spread, 0.4 * _MM
        self.own(self._spreads)[:, 3:] = *_LIE_SPREADS, 1.0
        self.own(self._spreads)[0, :3] = 1e-3  # something must say where the origin is
        self.anchors: list[int] = []
        self.covariance: Floats = np.eye(len(self.at))

    def own(self, values: Floats) -> Floats:
        return values[_SHARED:].reshape(-1, _OWN)

    def _misses(self, at: Floats) -> Floats:
        own, flat = self.own(at)[self._of], self._spots * (self._sides * (1 + at[UNKNOWNS]))[:, None]
        sin, cos = np.sin(own[:, 2]), np.cos(own[:, 2])
        x, y = own[:, 0] + flat[:, 0] * cos - flat[:, 1] * sin, own[:, 1] + flat[:, 0] * sin + flat[:, 1] * cos
        places = np.column_stack((x, y, at[UNKNOWNS + 1] + (own[:, _LIE] * self._shapes).sum(1)))
        across = ((project(at[:UNKNOWNS], self._size, places) - self._seen) * self._whiter).sum(1)
        return np.asarray((across - own[:, -1]) / self._pixels)

    def _slopes(self, misses: Floats) -> Floats:
        """A spot depends on its own tag alone, so one nudge serves all the tags."""
        slopes, rows = np.zeros((len(misses), len(self.at))), np.arange(len(misses))
        for index in range(_SHARED + _OWN):
            nudged = self.at.copy()
            nudged[index : index + 1 if index < _SHARED else None : _OWN] += _STEP
            slopes[rows, index + self._of * _OWN * (index >= _SHARED)] = (self._misses(nudged) - misses) / _STEP
        return slopes

    def _cost(self, at: Floats) -> float:
        return float(
            8 * np.log1p(self._misses(at) ** 2 / 8).sum() + (((at - self._expected) / self._spreads) ** 2).sum()
        )

    def solve(self) -> None:
        cost = self._cost(self.at)
        for _ in range(25):
            misses = self._misses(self.at)
            slopes, weights = self._slopes(misses), 1 / (1 + misses**2 / 8)
            self.covariance = np.linalg.inv(slopes.T @ (slopes * weights[:, None]) + np.diag(self._spreads**-2)).astype(
                float
            )
            step = self.covariance @ (slopes.T @ (misses * weights) + (self.at - self._expected) / self._spreads**2)
            tries = ((self._cost(self.at - step * share), share) for share in (1, 0.5, 0.2, 0.05))
            better, share = next((each for each in tries if each[0] < cost), (cost, 0))
            self.at, gain, cost = self.at - step * share, cost - better, better
            if gain < 0.2:
                break
        self.covariance *= max(1, (1.48 * np.median(np.abs(misses))) ** 2)

    def lay_on(self, table: Table, scale: float) -> bool:
        """Move into the table's own frame. False if the edge tags cannot be where they belong."""
        ids = [tag.id for tag in self.tags]
        edge = [n for n, each in enumerate(ids) if each in EDGE and ids.count(each) == 1]
        if len(edge) < 2:
            return True
        own, belong = self.own(self.at), np.array([complex(*place_of(ids[n], table, scale)) for n in edge])
        found = own[:, 0] + 1j * own[:, 1]
        turn = np.vdot(found[edge] - found[edge].mean(), belong - belong.mean())
        turn /= abs(turn)
        shift = belong.mean() - turn * found[edge].mean()
        if np.abs(turn * found[edge] + shift - belong).max() > _ASTRAY:
            return False
        moved, above, angle = turn * found + shift, turn * complex(*self.at[PLACE][:2]) + shift, np.angle(turn)
        own[:, :3] = np.column_stack((moved.real, moved.imag, own[:, 2] + angle))
        self.at[PLACE][:2] = above.real, above.imag
        spun = cv2.Rodrigues(self.at[TURN])[0] @ cv2.Rodrigues(np.array([0, 0, -angle]))[0]
        self.at[TURN] = cv2.Rodrigues(spun)[0].ravel()
        self._expected[: PLACE.stop], self.own(self._expected)[:, :3] = self.at[: PLACE.stop], own[:, :3]
        self.own(self._expected)[edge, :2] = np.column_stack((belong.real, belong.imag))
        self.own(self._spreads)[0, :3], self.anchors = _FREE, edge
        self.own(self._spreads)[edge, :2] = _FLUSH
        return True

    def strain(self) -> Floats:
        """For each tag, how far it is from lying as expected, in the spreads that the picture can tell."""
        strained = self.own((self.at - self._expected) / self._spreads)[:, : _LIE.stop] ** 2
        told = self.own(1 - np.minimum(np.diag(self.covariance) / self._spreads**2, 1))[:, : _LIE.stop]
        told = (
            told * (self.own(self._spreads)[:, : _LIE.stop] < _FREE) * (self.own(self._spreads)[:, : _LIE.stop] > 1e-3)
        )
        return np.asarray(np.sqrt(strained.sum(1) / np.maximum(told.sum(1), 1)))

    def slacken(self, times: float) -> None:
        self.own(self._spreads)[:, _LIE] *= times
        self.own(self._spreads)[self.anchors, :2] *= times
        self._spreads[UNKNOWNS + 1] *= times


def _fit(tags: Sequence[Tag], size: tuple[int, int], focal_mm: float | None, printing: Printing, table: Table) -> Fit:
    problem = _Problem(tags, size, focal_mm, printing)
    if not np.isfinite(problem.at).all():
        raise ValueError("the tags do not lie on one table")
    problem.solve()
    astray = not problem.lay_on(table, printing.scale)
    problem.solve()
    unevenness, strains = 1.0, list(problem.strain())
    while (times := math.sqrt((problem.strain() ** 2).mean())) > 1.2 and unevenness < 100:
        problem.slacken(times)
        problem.solve()
        unevenness *= times
    if not (np.isfinite(problem.covariance).all() and problem.at[PLACE][2] > 1):
        raise ValueError("the tags do not lie on one table")
    figures, covariance = problem.at[:UNKNOWNS].tolist(), problem.covariance[:UNKNOWNS, :UNKNOWNS].ravel().tolist()
    blur = float(np.median([tag.blur for tag in tags]))
    return Fit(
        Camera(size, tuple(figures), tuple(covariance), blur, bool(problem.anchors)),
        list(tags),
        strains,
        unevenness,
        astray,
    )


def fit(tags: Sequence[Tag], size: tuple[int, int], focal_mm: float | None, printing: Printing, table: Table) -> Fit:
    """Raises ValueError if no camera could have seen them so."""
    whole = _fit(tags, size, focal_mm, printing, table)
    if whole.unevenness < UNEVEN or len(tags) < _ENOUGH_TO_OUTVOTE:
        return whole
    # One may lie on a hill. If so, the rest agree without it.
    suspects = sorted(range(len(tags)), key=lambda n: -whole.strains[n])[:3]
    tries = ((tags[n].id, _fit([*tags[:n], *tags[n + 1 :]], size, focal_mm, printing, table)) for n in suspects)
    return next((rest._replace(left_out=tag) for tag, rest in tries if rest.unevenness == 1), whole)
