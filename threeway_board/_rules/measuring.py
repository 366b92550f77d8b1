"""Distances between things on the table: flat, from nearest point to nearest point."""

import attrs

from threeway_board._geometry.base import Footprint
from threeway_board._geometry.outline import Gap, Outline, gap, outline_of, segment, spot
from threeway_board._geometry.table import Edge
from threeway_board._geometry.tolerance import Verdict, judge, within
from threeway_board._model.army import Model
from threeway_board._model.blocks import standing_block
from threeway_board._model.compass import Compass, compass_of
from threeway_board._model.errors import BadInput, quoted
from threeway_board._model.game import Game
from threeway_board._model.placing import middle
from threeway_board._model.ruler import End, Kind, Ruler
from threeway_board._model.spelling import key_of, parse_point
from threeway_board._model.words import Units, listed


@attrs.frozen
class Measurement:
    gap: Gap
    uncertainty: float
    range: float | None

    @property
    def verdict(self) -> Verdict | None:
        return None if self.range is None else judge(self.gap.distance, self.range, self.uncertainty)

    def distance_text(self, units: Units) -> str:
        text = units.measured(self.gap.distance, self.range)
        if self.uncertainty:
            text += f" ± {units.measured(self.uncertainty, 0)}"
        return f"{text}, overlapping" if self.gap.overlap else text

    def verdict_text(self, units: Units) -> str:
        if self.range is None:
            return ""
        limit, margin = units.limit(self.range), abs(self.gap.distance - self.range)
        if self.verdict is Verdict.TOO_CLOSE:
            side = "in" if within(self.gap.distance, self.range) else "out"
            return f"Too close to call at {limit} (board: {side} by {units.measured(margin, 0)})"
        if self.verdict is Verdict.OUT:
            return f"Out of {limit} by {units.measured(margin, 0)}"
        exact = judge(margin, 0) is Verdict.IN
        return f"In: exactly {limit}" if exact else f"In {limit} by {units.measured(margin, 0)}"


def treasure_marker(game: Game, index: int) -> Footprint | None:
    """None once it is captured, or while it is somewhere that the board does not know."""
    treasure = game.race.treasures[index]
    point = treasure.lies_at if treasure.moved else game.table.crossings[index]
    if treasure.carrier is not None and (bearers := standing_block(game, treasure.carrier)):
        point = middle(bearers)
    return point and Footprint(game.scenario.house_rules.treasure_marker, *point)


def models_at(game: Game, end: End) -> list[Model]:
    """The models on the board that an end stands for, if any."""
    if end.kind is Kind.MODEL:
        return [model for model in [game.model(end.which)] if model.on_board]
    if end.kind is Kind.UNIT:
        return standing_block(game, end.which)
    return []


def outlines_at(game: Game, end: End) -> list[Outline]:
    """Empty for something that is not on the board."""
    match end.kind:
        case Kind.MODEL | Kind.UNIT:
            return [outline_of(model.footprint) for model in models_at(game, end)]
        case Kind.OBJECTIVE:
            return [spot(game.table.centre)]
        case Kind.TREASURE:
            return [outline_of(marker) for marker in [treasure_marker(game, end.which)] if marker]
        case Kind.EDGE:
            return [segment(*game.table.ends(game.table.whole(list(Edge)[end.which])))]
        case Kind.POINT:
            return [spot(end.point)]


def uncertainty_of(game: Game, end: End) -> float:
    if end.kind is Kind.TREASURE:
        treasure = game.race.treasures[end.which]
        return (
            treasure.uncertainty if treasure.carrier is None else uncertainty_of(game, End(Kind.UNIT, treasure.carrier))
        )
    return max((model.at.uncertainty for model in models_at(game, end)), default=end.uncertainty)


def measure(game: Game, ruler: Ruler) -> Measurement | None:
    """None while either end is off the board."""
    these, those = outlines_at(game, ruler.start), outlines_at(game, ruler.end)
    if not these or not those:
        return None
    uncertainty = uncertainty_of(game, ruler.start) + uncertainty_of(game, ruler.end)
    return Measurement(gap(these, those), uncertainty, ruler.range)


def name_of(game: Game, end: End, units: Units = Units.INCHES) -> str:
    match end.kind:
        case Kind.MODEL:
            return game.label(game.model(end.which))
        case Kind.UNIT:
            return game.label(game.unit(end.which))
        case Kind.OBJECTIVE:
            return "the objective’s centre"
        case Kind.TREASURE:
            return f"treasure {end.which + 1}"
        case Kind.EDGE:
            return f"the {compass_of(list(Edge)[end.which], game.north)} edge"
        case Kind.POINT:
            return f"the point {units.brief(end.point.x)}, {units.brief(end.point.y)}"


def landmarks(game: Game) -> dict[str, End]:
    return {
        "objective": End(Kind.OBJECTIVE),
        "treasure-1": End(Kind.TREASURE, 0),
        "treasure-2": End(Kind.TREASURE, 1),
        **{point.value: End(Kind.EDGE, point.edge(game.north).quarter_turns) for point in Compass},
    }


def end_named(game: Game, text: str) -> End:
    """A landmark, a model, a unit or a point X,Y. "Red/Captain" says whose model is meant."""
    key = key_of(text)
    if landmark := landmarks(game).get(key):
        return landmark
    for kind, items in ((Kind.MODEL, game.models), (Kind.UNIT, game.units)):
        full_names = {item.id: f"{game.players[item.player]}/{item.name}" for item in items if item.name}
        found = [i for i, full_name in full_names.items() if key_of(full_name) == key]
        found = found or [item.id for item in items if item.name and key_of(item.name) == key]
        if len(found) > 1:
            raise BadInput(f"{quoted(text)} could be {listed((full_names[i] for i in found), 'or')}")
        if found:
            return End(kind, found[0])
    if any(mark in text for mark in ",;") and any(letter.isdigit() for letter in text):
        return End(Kind.POINT, point=parse_point(text))
    raise BadInput(
        f"nothing is called {quoted(text)}: give a model, a unit, objective, treasure-1, treasure-2, "
        "a compass edge or a point X,Y"
    )
