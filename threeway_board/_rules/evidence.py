"""How sure a position is, and ways to make it surer."""

from attrs import evolve

from threeway_board._geometry.base import Point
from threeway_board._geometry.photo import calibration_of
from threeway_board._geometry.table import Edge
from threeway_board._model.army import Model, Place
from threeway_board._model.blocks import formation
from threeway_board._model.compass import compass_of, corner_names
from threeway_board._model.evidence import Entry, Photo, Precision
from threeway_board._model.game import Game
from threeway_board._model.limits import FARTHEST
from threeway_board._model.placing import put
from threeway_board._model.words import Units
from threeway_board._rules.markers import all_markers
from threeway_board._rules.moving import with_their_blocks


def is_stale(game: Game, place: Place) -> bool:
    """On a real table the model may have moved since."""
    return place.entered is not Entry.EXACT and place.turn < game.turn


def evidence_text(game: Game, place: Place, units: Units) -> str:
    if place.entered is Entry.EXACT:
        return "exact, on screen"
    when = f"on turn {place.turn}" if place.turn else "before the game"
    return f"{place.entered} {when}, ± {units.brief(place.uncertainty)}" + ", STALE" * is_stale(game, place)


def set_precision(game: Game, precision: Precision) -> Game:
    """Positions placed by eye follow the new setting. Taped and photographed ones keep their own."""
    game = evolve(game, precision=precision)
    entered, uncertainty = game.by_eye
    by_eye = (m for m in game.models if m.place and m.place.entered in (Entry.EXACT, Entry.ROUGH))
    return game.with_models(evolve(m, place=evolve(m.at, entered=entered, uncertainty=uncertainty)) for m in by_eye)


def fix_position(game: Game, model: Model, centre: Point, entered: Entry, uncertainty: float, turn: int) -> Game:
    """Stand one model on a measured spot. If it is in ranks, its whole block goes with it."""
    ids = with_their_blocks(game, [model.id])
    now = formation(game, model.unit, centre, 0) | {m.id: m.footprint for m in map(game.model, ids) if m.place}
    dx, dy = centre.x - now[model.id].x, centre.y - now[model.id].y
    moved = {i: now[i]._replace(x=now[i].x + dx, y=now[i].y + dy) for i in ids}
    return put(game, moved, Place(*centre, uncertainty=min(uncertainty, FARTHEST), turn=turn, entered=entered))


def tape_origins(game: Game) -> dict[str, tuple[Edge | Point, float]]:
    """Everything a tape can start from, by name, each with how far off it may itself be."""
    origins: dict[str, tuple[Edge | Point, float]] = {f"the {compass_of(e, game.north)} edge": (e, 0.0) for e in Edge}
    for name, corner in zip(corner_names(game.north), game.table.box.corners, strict=True):
        origins[f"the {name} corner"] = corner, 0.0
    for marker in all_markers(game):
        if marker.centre and not marker.carried:
            origins[f"{marker.name}’s centre" if marker.base else marker.name] = marker.centre, marker.uncertainty
    return origins


def photo_uncertainty(game: Game, photo: Photo, point: Point) -> float:
    return min(calibration_of(photo.marks).uncertainty_at(point) + game.precision.photo, FARTHEST)
