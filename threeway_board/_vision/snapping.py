"""From a rough click to a base's outline, and from no click to suggestions."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from threeway_board._geometry.base import Base, Footprint, Point, Shape
from threeway_board._geometry.on_demand import Floats
from threeway_board._geometry.table import Box
from threeway_board._model.errors import BadInput
from threeway_board._model.sighting import SNAPPED, UNSURE, Sighting
from threeway_board._vision.matching import Flat, Grain, Singles, grain_of, rim_of, scores_at, scores_over

_FINEST, _COARSEST = 80.0, 40.0  # pixels to the inch
_FINE_RADIUS, _COARSE_RADIUS = 300, 32  # pixels to a large base's radius: at most, and while all its angles are tried
_ROUGH = 0.45  # how far off a click may be
_PULL = 0.12  # what a place that far off loses in score
_ELSEWHERE = 0.1
_SURE, _AHEAD = 0.3, 0.07  # a score, and its lead over the best place elsewhere
_WAVERING = 0.02  # scores this close are nearly as likely
_TILE, _SUGGESTED = 3.0, 0.36


class _Match(NamedTuple):
    seen: Footprint
    score: float
    lead: float

    @property
    def sure(self) -> bool:
        return self.score >= _SURE and self.lead >= _AHEAD


def _turn_step(base: Base) -> float:
    return 180 if base.shape is Shape.ROUND else 3 if base.shape is Shape.RECTANGLE and base.outer_radius > 1.6 else 6


def _facings(base: Base) -> Floats:
    return np.arange(0.0, 90 if base.width_mm == base.depth_mm else 180, _turn_step(base))


def _span(flat: Flat, base: Base, seen: Point, height: float) -> float:
    camera = flat.camera
    return base.outer_radius * camera.height / (camera.height - height) + 0.14 * camera.slant(seen) + 0.05


def _score_map(flat: Flat, grain: Grain, base: Base, about: Point, height: float) -> tuple[Singles, Floats, Floats]:
    """By facing, row and column; and the x of each column and the y of each row."""
    reach = math.ceil(_span(flat, base, about, height) * grain.per_inch) + 1
    rims = (rim_of(flat.camera, base, about, facing, height) for facing in _facings(base))
    scores = np.stack([scores_over(grain, rim, reach) for rim in rims])
    ys, xs = ((np.arange(count) + reach + 0.5) / grain.per_inch for count in scores.shape[1:])
    return scores, xs + grain.corner.x, ys + grain.corner.y


def _polished(flat: Flat, grain: Grain, rough: Footprint, height: float, step: float) -> tuple[Footprint, float]:
    best, grid = (rough, 0.0), np.mgrid[-2:3, -2:3].reshape(2, -1).T
    for share in (1 / 2, 1 / 6):
        (base, x, y, facing), tries = best[0], []
        for turned in (
            [facing] if base.shape is Shape.ROUND else facing + np.arange(-1, 2) * _turn_step(base) * 0.7 * share
        ):
            centres = np.add((x, y), grid * step * share)
            scores = scores_at(grain, rim_of(flat.camera, base, Point(x, y), turned, height), centres)
            tries.append(
                (Footprint(base, *Point(*centres[scores.argmax()].tolist()), float(turned)), float(scores.max()))
            )
        best = max(tries, key=lambda each: each[1])
    return best


def _reach_of_a_click(base: Base) -> float:
    return max(_ROUGH, 0.7 * base.inner_radius)


def _match(flat: Flat, click: Point, base: Base, height: float) -> _Match:
    search, span, facings = _reach_of_a_click(base), _span(flat, base, click, height), _facings(base)
    fine = min(_FINEST, max(_COARSEST, 1.3 / flat.camera.pixel_at(click)), _FINE_RADIUS / span)
    coarse = fine if base.shape is Shape.ROUND and span < 2 else min(fine, _COARSE_RADIUS / span)
    grain = grain_of(flat, Box(*click, *click).grown(span + search + 4 / coarse), fine)
    scores, xs, ys = _score_map(flat, grain.coarser(coarse), base, click, height)
    off = np.hypot(xs - click.x, (ys - click.y)[:, None]) / search
    pulled = np.where(off <= 1, scores - _PULL * off**2, -1)
    turn, row, column = np.unravel_index(pulled.argmax(), pulled.shape)
    seen, score = _polished(flat, grain, Footprint(base, xs[column], ys[row], facings[turn]), height, 1 / coarse)
    # A turn counts as far as it moves the outline.
    turns = np.minimum(
        np.abs(facings - facings[turn]), len(facings) * _turn_step(base) - np.abs(facings - facings[turn])
    )
    lever = 0.6 * base.outer_radius if base.shape is Shape.RECTANGLE else base.outer_radius - base.inner_radius
    apart = np.hypot(xs - xs[column], (ys - ys[row])[:, None]) + (np.radians(turns) * lever)[:, None, None]
    found = _Match(seen, score, float(pulled.max() - pulled[apart > max(_ELSEWHERE, 2.5 / coarse)].max(initial=-1)))
    if found.sure:
        return found
    weights = np.exp((pulled[turn] - pulled.max()) / _WAVERING)
    x, y = (float(np.average(along, weights=weights.sum(axis))) for axis, along in enumerate((xs, ys)))
    return found._replace(seen=seen._replace(x=x, y=y))


def _sighting(flat: Flat, found: _Match, height: float) -> Sighting:
    camera, (base, *_, facing), seen = flat.camera, found.seen, found.seen.centre
    # Bases differ in thickness and bevel, which matters more from the side.
    spreads = [0.012, 0.7 * camera.pixel_at(seen) * max(1, camera.blur / 1.5), 0.035 * camera.slant(seen)]
    spreads.append(0.012 * base.outer_radius * (base.shape is not Shape.ROUND))
    if not found.sure:
        spreads += [0.4 * _reach_of_a_click(base), 0.4 * (base.outer_radius - base.inner_radius)]
        spreads.append(0.7 * camera.slant(seen))  # the click may have been on its head
    how = SNAPPED if found.sure else UNSURE
    return Sighting(camera.really_at(seen, height), base, facing, height, math.hypot(*spreads), how)


def snap(flat: Flat, click: Point, bases: Sequence[Base], height: float = 0.0) -> Sighting:
    """Whichever of the bases matches best. The click is where it seems to be, on the straightened picture."""
    if height > flat.camera.height / 2:
        raise BadInput("That height is over halfway up to the camera.")
    if not (flat.covers.contains(click) and flat.camera.sees(click)):
        raise BadInput("That spot is outside the picture, or too far from the tags.")
    found = sorted((_match(flat, click, base, height) for base in bases), key=lambda each: (each.sure, each.score))
    best = found[-1]
    if len(found) > 1 and found[-2].sure and best.score - found[-2].score < _AHEAD:
        best = best._replace(lead=0.0)  # two sizes fit, so neither is sure
    return _sighting(flat, best, height)


def _peaks(flat: Flat, middle: Point, base: Base) -> Iterator[Point]:
    per_inch = min(60.0, max(_COARSEST, 1.3 / flat.camera.pixel_at(middle)))
    grain = grain_of(flat, Box(*middle, *middle).grown(_TILE / 2 + _span(flat, base, middle, 0) + 0.15), per_inch)
    (scores,), xs, ys = _score_map(flat, grain, base, middle, 0)
    tops = (scores >= 0.8 * _SUGGESTED) & (scores == cv2.dilate(scores, np.ones((15, 15), np.uint8)))
    return (Point(float(xs[column]), float(ys[row])) for row, column in zip(*np.nonzero(tops), strict=True))


def suggest(flat: Flat, centre: Point, reach: float, bases: Sequence[Base]) -> list[Sighting]:
    """Round things that may be bases, and come within reach. Tokens and dice fool it, and it misses some."""
    found: list[_Match] = []
    for base in (base for base in bases if base.shape is Shape.ROUND):
        far = reach + base.outer_radius
        steps = np.arange(-math.ceil(far / _TILE - 0.5), math.ceil(far / _TILE - 0.5) + 1) * _TILE
        tiles = (
            centre.shifted(*step)
            for step in itertools.product(steps.tolist(), repeat=2)
            if math.hypot(*step) < far + _TILE
        )
        peaks = (at for tile in tiles for at in _peaks(flat, tile, base) if math.dist(at, centre) < far)
        found += [_match(flat, at, base, 0) for at in peaks if flat.camera.sees(at)]
    kept: list[_Match] = []
    for each in sorted(
        (each for each in found if each.score >= _SUGGESTED and each.sure), key=lambda each: -each.score
    ):
        room = (math.dist(each.seen.centre, other.seen.centre) - other.seen.base.inner_radius for other in kept)
        if min(room, default=math.inf) > 0.8 * each.seen.base.inner_radius:
            kept.append(each)
    return [_sighting(flat, each, 0) for each in kept]
