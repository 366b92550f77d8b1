"""What the window and the commands ask of whichever scenario is being played."""

from collections.abc import Callable

from attrs import evolve

from threeway_board._model.army import Unit
from threeway_board._model.game import NO_OWNERS, Game
from threeway_board._model.layout import Layout
from threeway_board._model.memo import remember_last
from threeway_board._model.placing import laid_out
from threeway_board._model.progress import Step
from threeway_board._model.scenario import Rules
from threeway_board._model.score import Score
from threeway_board._model.words import Units
from threeway_board._rules.ending import result_prompt
from threeway_board._rules.faults import faults
from threeway_board._rules.history import with_finished_turn
from threeway_board._rules.objection import Objection, unless
from threeway_board._rules.prompt import Prompt
from threeway_board._rules.three_armies import score as battle_score
from threeway_board._rules.three_armies import standing as battle_standing
from threeway_board._rules.three_armies import turn as battle_turn
from threeway_board._rules.three_armies.doubt import Stakes, stakes
from threeway_board._rules.treasures import score as race_score
from threeway_board._rules.treasures import standing as race_standing
from threeway_board._rules.treasures import turn as race_turn
from threeway_board._rules.treasures.deployment import misplaced
from threeway_board._rules.treasures.review import review


def is_race(game: Game) -> bool:
    return game.scenario.rules is Rules.TREASURES


def play(before: Game, edit: Callable[[Game], Game]) -> Game:
    """An edit and all that follows from it. Raises one Objection for everything wrong with it."""
    try:
        game, objections = edit(before), []
    except Objection as objection:
        game, objections = objection.as_asked, [str(objection)]
    if is_race(game):
        game, more = review(before, game)
        objections += more
    return unless(" ".join(objections[:3]), with_finished_turn(before, game))


def prompt(game: Game, units: Units = Units.INCHES) -> Prompt:
    if game.result:
        return result_prompt(game, game.result)
    return race_turn.prompt(game) if is_race(game) else battle_turn.prompt(game, units)


def heading(game: Game, prompt: Prompt) -> str:
    of = f" of {game.scenario.race.turns}" if is_race(game) else ""
    return f"Turn {game.turn}{of} · {prompt.stage}" if game.turn else prompt.stage


@remember_last
def scores(game: Game) -> tuple[Score, ...]:
    return game.result or (race_score.scores(game) if is_race(game) else battle_score.scores(game))


def standing(game: Game, player: int, units: Units) -> list[str]:
    """Two short lines for the player's card."""
    return (
        race_standing.player_lines(game, player, units) if is_race(game) else battle_standing.player_lines(game, player)
    )


def unit_mark(game: Game, unit: Unit) -> str:
    """A word or two that players must not forget about a unit this turn."""
    return race_standing.unit_mark(game, unit) if is_race(game) else battle_standing.unit_mark(game, unit)


@remember_last
def flagged(game: Game) -> dict[int, str]:
    """What is wrong with where models stand, by model id."""
    return (misplaced(game) if is_race(game) and not game.turn else {}) | faults(game)


def doubt(game: Game) -> Stakes | None:
    """What models too close to call could change. None when there are none."""
    return None if is_race(game) else stakes(game)


def public_view(game: Game) -> Game:
    """The game as all three may see it: with no plans, trial deployments or rulers from before play."""
    if game.turn:
        return game
    public = evolve(game, rulers=())
    if game.step in (Step.SET_UP, Step.DRAFT):
        public = laid_out(public, Layout())
    return evolve(public, owners=NO_OWNERS) if game.step is Step.SET_UP else public
