"""One function per command; its docstring is its help."""

import math
import re
from argparse import Namespace
from collections.abc import Callable
from typing import Any, NamedTuple

import attrs

from threeway_board._geometry.photo import Calibration, Marks
from threeway_board._geometry.table import SECTORS, Box, Edge
from threeway_board._model.errors import BadInput, quoted, reading
from threeway_board._model.game import Game
from threeway_board._model.limits import MOST_MODELS
from threeway_board._model.muster import rename_players
from threeway_board._model.ruler import Ruler
from threeway_board._model.spelling import (
    key_of,
    parse_characteristic,
    parse_count,
    parse_length,
    parse_name,
    parse_point,
)
from threeway_board._model.words import Units, counted
from threeway_board._rules import measuring, referee
from threeway_board._rules.directions import to_edge_point
from threeway_board._rules.three_armies import chart
from threeway_board._rules.three_armies.doubt import STAKES_TEXT, in_dispute
from threeway_board._rules.treasures.carrying import pace
from threeway_board._rules.treasures.draft import describe, holding
from threeway_board._storage.marks_file import load_marks
from threeway_board._storage.opening import export, open_game, write_game
from threeway_board._storage.scenario_file import load_scenario


class Answer(NamedTuple):
    text: str
    data: dict[str, Any]


def _game(options: Namespace) -> Game:
    return open_game(options.file, load_scenario(options.scenario)).game


def _wrote(options: Namespace) -> Answer:
    return Answer(f"Wrote {options.output}", {"output": str(options.output)})


def _export(options: Namespace, make: Callable[[Game, str], bytes]) -> Answer:
    """`make` is given the game and the output's suffix."""
    game = _game(options)
    with reading(options.output):
        data = make(game, options.output.suffix)
    export(options.output, data)
    return _wrote(options)


def measure(options: Namespace) -> Answer:
    """the shortest distance between two things"""
    game = _game(options)
    with reading("--within"):
        limit = None if options.within is None else parse_length(options.within)
    with reading(options.file):
        ends = [measuring.end_named(game, text) for text in (options.a, options.b)]
        found = measuring.measure(game, Ruler(ends[0], ends[1], limit))
        if found is None:
            absent = next(end for end in ends if not measuring.outlines_at(game, end))
            raise BadInput(f"{measuring.name_of(game, absent)} is not on the table")
    data = {
        "distance": found.gap.distance,
        "from": found.gap.start,
        "to": found.gap.end,
        "overlap": found.gap.overlap,
        "uncertainty": found.uncertainty,
    }
    text = " to ".join(measuring.name_of(game, end) for end in ends) + f": {found.distance_text(Units.INCHES)}"
    if found.verdict is None:
        return Answer(text, data)
    return Answer(f"{text}\n{found.verdict_text(Units.INCHES)}", data | {"verdict": found.verdict})


def score(options: Namespace) -> Answer:
    """each player's victory points, itemised"""
    game = _game(options)
    text, players = [], []
    at_stake = referee.doubt(game)
    for seat, (name, points) in enumerate(zip(game.players, referee.scores(game), strict=True)):
        doubtful = [model.name for model in in_dispute(game) if at_stake and model.player == seat]
        text += [f"{name}: {points.total}", *(f"  {line.points:>4}  {line.label}" for line in points.lines)]
        players.append({"name": name, "total": points.total, **attrs.asdict(points), "doubtful": doubtful})
    text += [STAKES_TEXT[at_stake]] if at_stake else []
    return Answer("\n".join(text), {"players": players, "doubt_could_change": at_stake})


def arrival(options: Namespace) -> Answer:
    """where a warband may arrive on a roll, and who chooses"""
    game = Game(load_scenario(options.scenario), north=Edge(options.north))
    with reading("--roll"):
        roll = parse_count(options.roll, 1, 6)
    result = chart.result_of(game, roll)
    data: dict[str, Any] = {"arrives": bool(result.edges), "edges": result.edges}
    gap = Units.INCHES.limit(game.scenario.arrivals.corner_gap)
    text = [f"Arrives on {chart.edges_text(result)}, at least {gap} from a corner." if result.edges else "Waits."]
    if options.order is not None or options.player is not None:
        names, owner = _order(game, options)
        seat = chart.chooser(result, game.seats, owner)
        data["chooser"] = None if seat is None else names[seat]
        text.append(f"{data['chooser'] or 'Nobody'} chooses the point.")
    if options.at is not None:
        with reading("--at"):
            point = parse_point(options.at)
        reason = chart.why_illegal(game, roll, point)
        nearest = game.table.nearest(chart.legal_stretches(game, roll), point)
        data |= {
            "legal": reason is None,
            "reason": reason or "The point is legal.",
            "nearest": nearest and game.table.point(*nearest),
        }
        text.append(data["reason"])
        if nearest:
            text.append(f"{'Nearest legal point' if reason else 'Tape'}: {to_edge_point(game, nearest)}.")
    return Answer("\n".join(text), data)


def _order(game: Game, options: Namespace) -> tuple[tuple[str, ...], int]:
    if options.order is None or options.player is None:
        raise BadInput("--order and --player go together")
    with reading("--order"):
        names = rename_players(game, options.order.split(",")).players
        if len(names) != len(game.players):
            raise BadInput("give three names, such as Red,Blue,Violet")
    keys = list(map(key_of, names))
    if key_of(options.player) not in keys:
        raise BadInput(f"--player: {quoted(options.player)} is not in --order")
    return names, keys.index(key_of(options.player))


def render(options: Namespace) -> Answer:
    """draw the board to a file"""
    from threeway_board._ui.board.picture import Picture
    from threeway_board._ui.export.picture import picture_file

    return _export(options, lambda game, suffix: picture_file(Picture.of(game), suffix))


def convert(options: Namespace) -> Answer:
    """write a model sheet or a saved game"""
    kind = write_game(_game(options), options.output)
    return _wrote(options)._replace(text=f"Wrote {options.output}, {kind}")


def draft(options: Namespace) -> Answer:
    """what a split of the sectors gives each player"""
    with reading("--owners"):
        picks = [parse_name(name) for name in options.owners.split(",")]
        keys = list(map(key_of, picks))
        if len(keys) != len(SECTORS) or any(keys.count(key) != 2 for key in keys):
            raise BadInput("give six names, for sectors 1 to 6, with each of three players twice")
    players = list(dict.fromkeys(keys))
    game = Game(load_scenario(options.scenario), tuple(picks[keys.index(key)] for key in players))
    owners, text, data = [players.index(key) for key in keys], [], []
    for seat, name in enumerate(game.players):
        held = holding(game.table, owners, seat)
        borders = {game.players[rival]: inches for rival, inches in held.borders.items()}
        data.append({"name": name, "edge_length": held.edge_length, "escape": held.escape, "borders": borders})
        text += [name, *(f"  {line}" for line in describe(game, owners, seat, Units.INCHES))]
    return Answer("\n".join(text), {"players": data})


def _group(text: str) -> list[int]:
    if not (match := re.fullmatch(r"(?:(\d+)[x×*])?s(\d+)w(\d+)", "".join(text.lower().split()))):
        raise BadInput(f"{quoted(text)} is not a group: write models, Strength and Wounds like 25xS4W1")
    with reading(quoted(text)):
        return [parse_count(match[1] or "1", 1, MOST_MODELS), *map(parse_characteristic, match.groups()[1:])]


def carry(options: Namespace) -> Answer:
    """a unit's ability to carry a treasure, and its pace"""
    groups = [_group(text) for text in options.groups]
    models, strength, wounds = groups[0]
    with reading("--wounds-lost"):
        lost = parse_count(options.wounds_lost, 0, models * wounds)
    ability = sum(map(math.prod, groups)) - strength * lost
    found = pace(ability, options.dwarves, load_scenario(options.scenario).race)
    return Answer(f"Ability {ability}: {found}", {"ability": ability, "pace": found})


def army(options: Namespace) -> Answer:
    """read an army list"""
    from threeway_board._storage.army_lists.reading import load_army_list

    found = load_army_list(options.list)
    points = "no points given" if found.points is None else f"{found.points} points"
    text = [f"{found.name}: {points}, {counted(found.models, 'model')}, led by {found.leader or 'nobody marked'}"]
    text += [f"{unit.models:>5}  {unit.name}" + (f" ({unit.points})" if unit.points else "") for unit in found.units]
    text += [*(f"Not understood: {line}" for line in found.unread), *found.notes]
    units = [
        {"name": unit.name, "models": unit.models, "points": unit.points, "might": unit.troops[0].profile.might}
        for unit in found.units
    ]
    data = {"points": found.points, "models": found.models, "leader": found.leader, "units": units}
    return Answer("\n".join(text), data | {"unread": found.unread, "notes": found.notes})


def photo(options: Namespace) -> Answer:
    """measure distances on a photograph"""
    from threeway_board._storage.photo_file import load_pixels

    given = load_marks(options.marks)
    height, width = load_pixels(options.image).shape[:2]
    place, distances = "corners", []
    try:
        found = Calibration(Marks((width, height), Box(0, 0, *given.table), given.corners, given.edge_points or ()))
        for index, pair in enumerate(given.pairs):
            place = f"pairs[{index}]"
            a, b = map(found.to_table, pair)
            distances.append({"distance": math.dist(a, b), "uncertainty": found.uncertainty_between(a, b)})
    except ValueError as error:
        raise BadInput(f"{options.marks}: {place}: {error}") from None
    text = ["{distance:.2f}″ ± {uncertainty:.2f}″".format(**each) for each in distances]
    text += ["The marks do not suit that width and depth: is the first corner right?"] * found.looks_stretched
    return Answer("\n".join(text), {"distances": distances, "looks_stretched": found.looks_stretched})


def report(options: Namespace) -> Answer:
    """write a battle report"""
    from threeway_board._ui.export.report import report_file

    return _export(options, report_file)
