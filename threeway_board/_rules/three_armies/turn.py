"""The course of a turn, and the card for each step of it."""

from functools import partial

from attrs import evolve

from threeway_board._model.game import Game
from threeway_board._model.progress import Arrival, Step
from threeway_board._model.words import Units, counted, listed
from threeway_board._rules.ending import freeze
from threeway_board._rules.objection import unless
from threeway_board._rules.order import order_choices, order_text
from threeway_board._rules.prompt import Choice, Errand, Prompt
from threeway_board._rules.three_armies import arrivals, chart, priority
from threeway_board._rules.three_armies.breaking import broke_on, end_roll_due
from threeway_board._rules.three_armies.doubt import STAKES_TEXT, Stakes, stakes
from threeway_board._rules.three_armies.ring import doubts_about_counts, ring_counts
from threeway_board._rules.three_armies.score import scores

_CASUALTIES = Choice("Casualties…", Errand.CASUALTIES)
_COUNTS = Choice("Ring counts…", Errand.RING_COUNTS)


def start(game: Game) -> Game:
    absent = [game.players[seat] for seat in game.seats if not game.models_of(seat)]
    return unless(f"There are no warbands for {listed(absent)}." if absent else None, next_turn(game))


def next_turn(game: Game) -> Game:
    game = evolve(game, turn=game.turn + 1, step=Step.PRIORITY, order=())
    return game.logged(f"Turn {game.turn} begins")


def end_turn(game: Game) -> Game:
    return evolve(game, step=Step.END_ROLL) if end_roll_due(game) else next_turn(game)


def roll_for_the_end(game: Game, die: int) -> Game:
    if die > game.scenario.battle.ends_on:
        return next_turn(game.logged(f"End roll {die}: play goes on"))
    game = evolve(game, step=Step.LAST_CHECK).logged(f"End roll {die}: this was the last turn")
    return game if _reasons_to_check(game) else finish(game)


def _reasons_to_check(game: Game) -> list[str]:
    at_stake = stakes(game)
    return doubts_about_counts(game) + ([STAKES_TEXT[at_stake]] if at_stake and at_stake is not Stakes.NOTHING else [])


def finish(game: Game) -> Game:
    for doubt in _reasons_to_check(game):
        game = game.logged(f"Warning overridden: {doubt}")
    return freeze(game, scores(game))


def prompt(game: Game, units: Units) -> Prompt:
    order = order_text(game)
    match game.step:
        case Step.SET_UP:
            lines = ("Agree which edge is north and place the terrain (T).",)
            others = (Choice("Players, armies, rules…", Errand.SET_UP),)
            return Prompt("Set-up", "Ready the table", lines, main=Choice("Start turn 1", start), others=others)
        case Step.PRIORITY:
            return _priority(game)
        case Step.MOVEMENT:
            done = Choice("All have moved", arrivals.go_on)
            return Prompt("Movement", f"{game.players[game.order[0]]} moves first", (order,), game.order[0], main=done)
        case Step.ARRIVALS if arrival := arrivals.current_arrival(game):
            return _arrival(game, arrival, units)
        case Step.END_ROLL:
            return _end_roll(game)
        case Step.LAST_CHECK:
            counts = ", ".join(f"{name} {count}" for name, count in zip(game.players, ring_counts(game), strict=True))
            words = (f"In the ring: {counts}.", *_reasons_to_check(game))
            main = Choice("End on these counts", finish)
            return Prompt("Last check", "Is the ring right?", words, main=main, others=(_COUNTS, _CASUALTIES))
    fresh = [game.label(unit) for unit in game.units if arrivals.cannot_charge(game, unit)]
    barred = listed(fresh) if len(fresh) < 3 else f"the {len(fresh)} warbands that arrived"
    words = (order, f"Cannot charge: {barred}.") if fresh else (order,)
    main = Choice("End the turn", end_turn)
    return Prompt("Rest of the turn", "Shoot and fight", words, main=main, others=(_CASUALTIES, _COUNTS))


def _priority(game: Game) -> Prompt:
    waiting, rolls = priority.still_to_roll(game), game.battle.priority_rolls
    roller = waiting[0]
    so_far = [f"{game.players[seat]} {', '.join(map(str, rolls[seat]))}" for seat in game.seats if rolls[seat]]
    line = " · ".join(so_far) or "Press the die’s number, or click who is first."
    if game.order:
        line = f"{game.players[game.order[0]]} is first. Click who is second."
    named = order_choices(game, priority.settle)
    title = f"{game.players[roller]} {'rerolls the tie' if rolls[roller] else 'rolls'}"
    return Prompt("Priority", title, (line,), roller, priority.roll_priority, others=named)


def _arrival(game: Game, arrival: Arrival, units: Units) -> Prompt:
    unit = game.unit(arrival.unit)
    might = max(0, unit.might_left - abs(arrival.might))
    about = f"{game.label(unit)} · {counted(len(game.survivors(unit.id)), 'model')} · Might {might}"
    card = partial(Prompt, "Arrivals", on_die=arrivals.roll_arrival, die=arrival.roll)
    if arrival.roll is None:
        another = (Choice("Another warband first", arrivals.roll_for_another),)
        several = len(arrivals.due_to_roll(game)) > 1
        return card(f"{game.players[unit.player]} rolls to arrive", (about,), unit.player, others=another * several)
    others = tuple(
        Choice(label, partial(arrivals.spend_might, change=change))
        for label, change in (("Might −1", -1), ("Might +1", 1))
    )
    seat = arrivals.chooser_of(game, arrival)
    if seat is None:
        return card(
            "It waits, or spend Might", (about,), unit.player, main=Choice("Wait", arrivals.wait), others=others
        )
    edges = chart.edges_text(chart.result_of(game, arrival.roll)).removeprefix("the ").capitalize()
    where = f"{edges}, {units.limit(game.scenario.arrivals.corner_gap)} from a corner"
    skip = Choice("Skip point", arrivals.arrive_without_point)
    title = f"{game.players[seat]} chooses a point"
    return card(title, (where, about), seat, main=skip, others=others, on_board=Errand.ARRIVAL_POINT)


def _end_roll(game: Game) -> Prompt:
    if not end_roll_due(game):
        return Prompt("End roll", "No force is broken now", main=Choice("Next turn", next_turn))
    broken = listed(game.players[seat] for seat in game.seats if broke_on(game, seat) is not None)
    ends = listed(map(str, range(1, game.scenario.battle.ends_on + 1)), "or")
    lines = (f"Broken: {broken}. A {ends} ends the game.",)
    return Prompt("End roll", "Anyone rolls one die", lines, on_die=roll_for_the_end, others=(_CASUALTIES, _COUNTS))
