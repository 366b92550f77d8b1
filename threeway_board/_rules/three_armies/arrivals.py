"""Arrivals go round in priority order, one warband at a time, until each has had one roll."""

from attrs import evolve

from threeway_board._geometry.table import EdgePoint
from threeway_board._model.army import Status, Unit
from threeway_board._model.blocks import formation
from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.placing import put
from threeway_board._model.progress import Arrival, Step
from threeway_board._rules.directions import to_edge_point
from threeway_board._rules.objection import unless
from threeway_board._rules.three_armies import chart
from threeway_board._rules.three_armies.room import Room


def due_to_roll(game: Game) -> list[Unit]:
    """The waiting warbands of the player whose roll it is."""
    due = [u for u in game.units if u.status is Status.WAITING and u.last_tried != game.turn and game.survivors(u.id)]

    def rolls_made(seat: int) -> int:
        return sum(unit.last_tried == game.turn for unit in game.units_of(seat))

    roller = min((seat for seat in game.order if any(u.player == seat for u in due)), key=rolls_made, default=None)
    return [unit for unit in due if unit.player == roller]


def current_arrival(game: Game) -> Arrival | None:
    due = due_to_roll(game) if game.step is Step.ARRIVALS else []
    pending = game.battle.arrival
    if pending and any(unit.id == pending.unit for unit in due):
        return pending
    return Arrival(due[0].id) if due else None


def _current(game: Game) -> tuple[Arrival, Unit]:
    arrival = current_arrival(game)
    assert arrival is not None
    return arrival, game.unit(arrival.unit)


def _pending(game: Game, arrival: Arrival | None) -> Game:
    return evolve(game, battle=evolve(game.battle, arrival=arrival))


def go_on(game: Game) -> Game:
    """To the next warband's roll, or to the rest of the turn."""
    return evolve(_pending(game, None), step=Step.ARRIVALS if due_to_roll(game) else Step.FIGHTING)


def roll_for_another(game: Game) -> Game:
    ids = [unit.id for unit in due_to_roll(game)]
    return _pending(game, Arrival(ids[(ids.index(_current(game)[0].unit) + 1) % len(ids)]))


def roll_arrival(game: Game, die: int) -> Game:
    arrival, unit = _current(game)
    verb = "rolls" if arrival.die is None else "corrects the roll to"
    game = _pending(game, Arrival(unit.id, die)).logged(f"{game.players[unit.player]} {verb} {die} for {unit.title}")
    return game if chart.result_of(game, die).edges or unit.might_left else wait(game)


def spend_might(game: Game, change: int) -> Game:
    """Taking a change back gives the Might back: it is deducted when the roll is acted on."""
    arrival, unit = _current(game)
    might, reason = arrival.might + change, None
    if not 1 <= (arrival.roll or 0) + change <= 6:
        raise BadInput("Might cannot take a roll outside 1 to 6.")
    if abs(might) > max(unit.might_left, abs(arrival.might)):
        reason = f"The captain of {unit.title} has no Might left."
    elif might < min(arrival.might, 0) and game.scenario.house_rules.might == "up-only":
        reason = "By house rule, Might only raises an arrival roll."
    return unless(reason, _pending(game, evolve(arrival, might=might)))


def chooser_of(game: Game, arrival: Arrival) -> int | None:
    if arrival.roll is None:
        return None
    return chart.chooser(chart.result_of(game, arrival.roll), game.order, game.unit(arrival.unit).player)


def _acted_on(game: Game, status: Status) -> Game:
    arrival, unit = _current(game)
    if arrival.might:
        game = game.logged(
            f"{game.label(unit)} spends {abs(arrival.might)} Might: {arrival.die} becomes {arrival.roll}"
        )
    if (seat := chooser_of(game, arrival)) is not None:
        game = game.logged(f"{game.players[seat]} chooses the point")
    spent = unit.might_spent + abs(arrival.might)
    return go_on(game.with_unit(evolve(unit, status=status, last_tried=game.turn, might_spent=spent)))


def wait(game: Game) -> Game:
    return _acted_on(game, Status.WAITING).logged(f"{game.label(_current(game)[1])} waits for next turn")


def no_room(game: Game) -> Game:
    """The scenario does not say what happens when nothing fits, so waiting is the players' decision."""
    return unless("The scenario has no rule for a warband with no room.", wait(game))


def arrive_without_point(game: Game) -> Game:
    return _acted_on(game, Status.IN_PLAY).logged(f"{game.label(_current(game)[1])} arrives")


def bring_on(room: Room, at: EdgePoint) -> Game:
    game, unit, arrival = room.game, room.unit, current_arrival(room.game)
    reason = chart.why_illegal(game, room.roll, game.table.point(*at))
    if arrival and arrival.unit == unit.id and arrival.roll:
        game = _acted_on(game, Status.IN_PLAY)
    elif game.turn and unit.status is Status.WAITING:
        reason = reason or f"{game.label(unit)} has not made its arrival roll."
        game = game.with_unit(evolve(unit, last_tried=game.turn))
    footprints = room.pack(at)
    if footprints is None:
        reason = reason or f"There is no room there for {game.label(unit)}."
        huddle = formation(game, unit.id, game.table.point(*at, unit.move / 2), at.edge.inward)
        footprints = {model.id: huddle[model.id] for model in room.models}
    return unless(reason, put(game, footprints).logged(f"{game.label(unit)} arrives: {to_edge_point(game, at)}"))


def cannot_charge(game: Game, unit: Unit) -> bool:
    return unit.status is Status.IN_PLAY and 0 < unit.last_tried == game.turn and game.result is None
