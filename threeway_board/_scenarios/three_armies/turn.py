"""The course of a turn."""

from attrs import evolve

from threeway_board._model.game import Game
from threeway_board._model.progress import LAST_CHECK, SET_UP
from threeway_board._rules.ending import freeze
from threeway_board._scenarios.three_armies import arrivals, priority
from threeway_board._scenarios.three_armies.breaking import end_roll_due
from threeway_board._scenarios.three_armies.doubt import STAKES_TEXT, Stakes, stakes
from threeway_board._scenarios.three_armies.ring import doubts_about_counts
from threeway_board._scenarios.three_armies.settings import settings
from threeway_board._scenarios.three_armies.state import Step


def next_turn(game: Game) -> Game:
    game = evolve(game, turn=game.turn + 1, step=Step.PRIORITY, order=())
    return game.logged(f"Turn {game.turn} begins")


def end_turn(game: Game) -> Game:
    return evolve(game, step=Step.END_ROLL).logged("The turn ends") if end_roll_due(game) else next_turn(game)


def roll_for_the_end(game: Game, die: int) -> Game:
    if die > settings(game).battle.ends_on:
        return next_turn(game.logged(f"End roll {die}: play goes on"))
    game = evolve(game, step=LAST_CHECK).logged(f"End roll {die}: this was the last turn")
    return game if reasons_to_check(game) else finish(game)


def reasons_to_check(game: Game) -> list[str]:
    at_stake = stakes(game)
    return doubts_about_counts(game) + ([STAKES_TEXT[at_stake]] if at_stake and at_stake is not Stakes.NOTHING else [])


def finish(game: Game) -> Game:
    for doubt in reasons_to_check(game):
        game = game.logged(f"Warning overridden: {doubt}")
    return freeze(game)


def pass_over(game: Game) -> Game | None:
    arrival = arrivals.current_arrival(game)
    match game.step:
        case Step.PRIORITY:
            order = [*game.order, *(seat for seat in priority.by_the_rolls(game) if seat not in game.order)]
            return priority.settle(game.logged("Priority was not settled, so ties go by seat"), order)
        case Step.MOVEMENT:
            return arrivals.go_on(game.logged("Movement was not ended"))
        case Step.ARRIVALS if arrival and arrival.roll:
            return arrivals.act_without_point(game, arrival)
        case Step.ARRIVALS if arrival:
            game = game.logged(f"No arrival roll was made for {game.label(game.unit(arrival.unit))}")
            return arrivals.go_on(arrivals.mark_tried(game, arrival.unit))
        case Step.ARRIVALS:
            return arrivals.go_on(game)
        case Step.FIGHTING:
            return end_turn(game)
        case Step.END_ROLL:
            return next_turn(game.logged(f"No end roll was made in turn {game.turn}"))
    return next_turn(game) if game.step == SET_UP else None
