"""What a saved game's types cannot say: that everything it refers to is there."""

from collections.abc import Iterator

from threeway_board._geometry.base import Point
from threeway_board._geometry.photo import Calibration
from threeway_board._geometry.table import SECTORS, Edge
from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.limits import FARTHEST, MOST_PLAYERS
from threeway_board._model.muster import check_room_for
from threeway_board._model.progress import Step
from threeway_board._model.ruler import End, Kind
from threeway_board._model.scenario import Rules
from threeway_board._rules.three_armies.priority import still_to_roll


def check_integrity(game: Game) -> None:
    check_room_for(len(game.models))
    if game.photo:
        try:
            Calibration(game.photo.marks)
        except ValueError as error:
            raise BadInput(f"photo.marks: {error}") from None
    for place, sound, cause in _checks(game):
        if not sound:
            raise BadInput(f"{place}: {cause}")


def _checks(game: Game) -> Iterator[tuple[str, bool, str]]:
    seats = {None, *game.seats}
    ids = [model.id for model in game.models] + [unit.id for unit in game.units]
    yield "players", 1 <= len(game.players) <= MOST_PLAYERS, f"there must be 1 to {MOST_PLAYERS}"
    yield "models", len(set(ids)) == len(ids) and max(ids, default=0) < game.next_id, "an id is used twice"
    yield "owners", len(game.owners) == len(SECTORS) and seats >= set(game.owners), "not one for each sector"
    before_play = (Step.SET_UP, Step.DRAFT, Step.DEPLOYMENT)
    rolling = not game.turn or game.scenario.rules is Rules.THREE_ARMIES
    unordered = rolling and game.step in (*before_play, Step.PRIORITY, Step.LAST_CHECK, Step.OVER)
    distinct = len(set(game.order)) == len(game.order) and seats >= set(game.order)
    yield "order", distinct and (unordered or len(game.order) == MOST_PLAYERS), "not each player once"
    yield "result", len(game.result or game.players) == len(game.players), "not one for each player"
    yield "result", (game.step is Step.OVER) == bool(game.result), "a game has one exactly when it is over"
    rolls = game.battle.priority_rolls
    yield "battle", len(rolls) == len(game.battle.typed_counts) == MOST_PLAYERS, "not one entry for each player"
    yield "battle.priority_rolls", len(game.players) < MOST_PLAYERS or bool(still_to_roll(game)), "already decided"
    for index, ended in enumerate(game.finished):
        hosts = {None, *(posting.unit for posting in ended.layout.units if posting.joined is None)}
        sound = len(ended.typed_counts) == MOST_PLAYERS and all(each.joined in hosts for each in ended.layout.units)
        yield f"finished[{index}]", sound and all(t.captured_by in seats for t in ended.treasures), "it is incomplete"
    yield from _race_checks(game)
    for index, piece in enumerate(game.terrain):
        yield f"terrain[{index}].shape", all(map(_near, piece.shape)), "out of range"
    for index, unit in enumerate(game.units):
        yield (f"units[{index}]", unit.player in seats and bool(game.members(unit.id)), "no player or no models")
    for index, model in enumerate(game.models):
        in_unit = game.has_unit(model.unit) and game.unit(model.unit).player == model.player
        known_killer = model.loss is None or model.loss.killer in seats
        yield f"models[{index}]", in_unit and known_killer, "its unit or its killer is missing"
    for index, ruler in enumerate(game.rulers):
        yield f"rulers[{index}]", _exists(game, ruler.start) and _exists(game, ruler.end), "an end is missing"


def _race_checks(game: Game) -> Iterator[tuple[str, bool, str]]:
    seats, hosts = {None, *game.seats}, {None, *(unit.id for unit in game.units if unit.joined is None)}
    for index, unit in enumerate(game.units):
        halver = unit.halved_for_good.killer if unit.halved_for_good else None
        yield f"units[{index}]", unit.joined in hosts and halver in seats, "its host or its halver is missing"
    for index, treasure in enumerate(game.race.treasures):
        sound = treasure.carrier in hosts and treasure.captured_by in seats and _near(treasure.lies_at or Point(0, 0))
        yield f"race.treasures[{index}]", sound, "its carrier, captor or place is missing"
    for index, plan in enumerate(game.race.plans):
        yield f"race.plans[{index}]", len(plan.owners) == len(SECTORS), "not one owner for each sector"
    yield "race.manual_lines", all(line.player in seats for line in game.race.manual_lines), "a player is missing"


def _near(point: Point) -> bool:
    return max(abs(point.x), abs(point.y)) <= FARTHEST


def _exists(game: Game, end: End) -> bool:
    match end.kind:
        case Kind.MODEL:
            return game.has_model(end.which)
        case Kind.UNIT:
            return game.has_unit(end.which)
        case Kind.TREASURE:
            return end.which in (0, 1)
        case Kind.EDGE:
            return end.which in range(len(Edge))
        case _:
            return _near(end.point)
