"""What players need on paper to lay the real table out."""

from collections.abc import Iterator

from threeway_board._geometry.table import Edge
from threeway_board._model.blocks import frame_of, standing_block
from threeway_board._model.compass import compass_of
from threeway_board._model.game import Game
from threeway_board._model.house_rules import HouseRule
from threeway_board._model.scenario import SECTOR_LINES
from threeway_board._model.spelling import shown_in, titled_in
from threeway_board._model.words import Units, listed
from threeway_board._rules.directions import to_point
from threeway_board._rules.ruleset import ruleset_of


def _facing(game: Game, degrees: float) -> str:
    quarters = round(degrees / 90)
    name, off = compass_of(list(Edge)[quarters % 4], game.north), round(degrees - 90 * quarters)
    return f"{abs(off)}° {'right' if off > 0 else 'left'} of {name}" if off else name


def _markings(game: Game, units: Units) -> Iterator[str]:
    table, (first, second) = game.table, game.table.crossings
    yield f"The table is {units.number(table.width)} × {units.brief(table.depth)}."
    if SECTOR_LINES in game.scenario.layers or any(owner is not None for owner in game.owners):
        left, top = (compass_of(edge, game.north) for edge in (Edge.LEFT, Edge.TOP))
        across = f"{units.brief(first.x)} and {units.brief(second.x)} from the {left} edge"
        yield f"Sector lines: {across}, and {units.brief(first.y)} from the {top} edge."
    for seat in (seat for seat in game.seats if seat in game.owners):
        own = [str(number) for number, owner in enumerate(game.owners, 1) if owner == seat]
        yield f"{game.players[seat]} has sector{'s' * (len(own) > 1)} {listed(own)}."
    if game.turn and (glance := ruleset_of(game).at_a_glance(game)):
        yield f"{glance}."
    for marker in ruleset_of(game).markers(game):
        if marker.centre and not marker.carried:
            reach = "" if marker.range is None else f"; it scores within {units.limit(marker.range)}"
            yield f"{marker.key.replace('-', ' ').capitalize()}: {to_point(game, marker.centre, units)}{reach}."


def _terrain(game: Game, units: Units) -> Iterator[str]:
    for piece in game.terrain:
        size = f"{units.number(piece.width)} × {units.brief(piece.depth)}"
        size += f", turned {piece.facing:g}° clockwise" if piece.facing else ""
        yield f"{piece.name} ({piece.ground}, {size}): centre {to_point(game, piece.centre, units)}."


def _blocks(game: Game, units: Units) -> Iterator[str]:
    for unit in sorted(game.units, key=lambda unit: unit.player):
        if unit.files and unit.joined is None and (models := standing_block(game, unit.id)):
            frame = frame_of(models)
            yield f"{game.label(unit)}: {to_point(game, frame.front, units)}, facing {_facing(game, frame.facing)}."


def house_rule_lines(game: Game, units: Units) -> list[str]:
    def line(rule: HouseRule) -> str:
        shown = units.retold(shown_in(rule.answer(game.scenario), rule.units_of_answer(units)))
        return f"{titled_in(rule.question, units)}: {shown}."

    return [*map(line, ruleset_of(game).house_rules), *ruleset_of(game).reminders(game)]


def briefing(game: Game, units: Units) -> dict[str, list[str]]:
    """Lines under their headings."""
    sections = {
        "Table and markers": list(_markings(game, units)),
        "Terrain": list(_terrain(game, units)),
        "Units, to the middle of the front rank": list(_blocks(game, units)),
        **{heading: list(lines) for heading, lines in ruleset_of(game).briefing(game, units).items()},
        "House rules in force (not official)": house_rule_lines(game, units),
    }
    return {heading: lines for heading, lines in sections.items() if lines}
