"""The course of the game, and the card for each step of it."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from threeway_board._model.army import Status, Unit
from threeway_board._model.blocks import set_status
from threeway_board._model.game import Game
from threeway_board._model.progress import Step
from threeway_board._model.race import RaceState
from threeway_board._model.words import counted, shortened
from threeway_board._rules.ending import freeze
from threeway_board._rules.objection import unless
from threeway_board._rules.order import order_choices, order_text
from threeway_board._rules.prompt import Choice, Errand, Prompt
from threeway_board._rules.sectors import give_sector, next_to_pick
from threeway_board._rules.treasures import deployment, magic, treasure
from threeway_board._rules.treasures.carrying import pace_of, warning
from threeway_board._rules.treasures.draft import drafts_still_possible
from threeway_board._rules.treasures.plans import clear_board
from threeway_board._rules.treasures.score import scores

_LOSSES = Choice("Losses…", Errand.LOSSES)
_FLEE = Choice("Flee…", Errand.FLEE)
_TREASURE = Choice("Treasure…", Errand.TREASURE)
_RESERVES = Choice("Reserves…", Errand.RESERVES)
_DRAFTS = Choice("Drafts…", Errand.DRAFTS)


def start(game: Game) -> Game:
    """Whatever is on the board stands: a finished draft goes straight to deployment."""
    return evolve(game, step=Step.DRAFT if None in game.owners else Step.DEPLOYMENT).logged("The game begins")


def pick_evenly(game: Game) -> Game:
    """The picker takes a sector from the most even draft still possible."""
    picker, best = next_to_pick(game), next(iter(drafts_still_possible(game.table, game.owners)), None)
    free = [sector for sector, owner in enumerate(game.owners) if owner is None]
    return give_sector(game, next((s for s in free if best and best[s] == picker), free[0]), picker)


def end_deployment(game: Game) -> Game:
    """Units never put on the board are on the real table, with no position."""
    faults = (deployment.why_badly_deployed(game, unit) for unit in deployment.blocks(game, Status.IN_PLAY))
    reason = next(filter(None, faults), None)
    for unit in deployment.blocks(game, Status.WAITING):
        game = set_status(game, unit.id, Status.IN_PLAY)
    return unless(reason, evolve(game, step=Step.PRIORITY, order=()).logged("Deployment is over"))


def _settle_order(game: Game, order: Sequence[int]) -> Game:
    game = evolve(game, order=tuple(order))
    return _next_turn(game.logged(f"Order of play: {order_text(game)}"))


def _next_turn(game: Game) -> Game:
    if game.turn >= game.scenario.race.turns:
        return evolve(game, step=Step.LAST_CHECK)
    game = evolve(game, turn=game.turn + 1, step=Step.MOVEMENT).with_race(playing=0, winds=(), pools=RaceState().pools)
    return game.logged(f"Turn {game.turn} begins")


def next_player(game: Game) -> Game:
    if game.race.playing == len(game.order) - 1:
        return _next_turn(game)
    return evolve(game, step=Step.MOVEMENT).with_race(playing=game.race.playing + 1)


def _go_to(step: Step, game: Game) -> Game:
    return evolve(game, step=step)


def prompt(game: Game) -> Prompt:
    if game.step is Step.LAST_CHECK:
        lines = ("A treasure still being carried scores nothing.",)
        others = Choice("Other points…", Errand.MANUAL_LINES), Choice("Correct losses…", Errand.CASUALTIES)
        main = Choice("End the game", lambda game: freeze(game, scores(game)))
        return Prompt("Last check", "Is the score right?", lines, main=main, others=others)
    return _in_play(game) if game.turn else _before_play(game)


def _before_play(game: Game) -> Prompt:
    lines: tuple[str, ...]
    others: tuple[Choice, ...]
    if game.step is Step.SET_UP:
        lines = ("Try out sectors (S) and deployments (D).",)
        others = Choice("Set-up…", Errand.SET_UP), _DRAFTS, Choice("Plans…", Errand.PLANS), Choice("Clear", clear_board)
        return Prompt("Planning", "Plan, or start", lines, main=Choice("Start the game", start), others=others)
    if game.step is Step.DRAFT and (picker := next_to_pick(game)) is not None:
        title, lines = f"{game.players[picker]} picks a sector", ("Point at a sector to see what it gives.",)
        others = _DRAFTS, Choice("Pick the most even", pick_evenly)
        return Prompt("Draft", title, lines, picker, others=others, on_board=Errand.SECTORS)
    if game.step is Step.PRIORITY:
        title = f"Who plays {'second' if game.order else 'first'}?"
        return Prompt(
            "Order of play", title, ("Decide as your rulebook says.",), others=order_choices(game, _settle_order)
        )
    waiting = deployment.blocks(game, Status.WAITING)
    lines = ("Surprise and Reserves are in your rulebook.", shortened(game.race.surprise, 120))
    if waiting:
        lines += (f"{counted(len(waiting), 'unit')} not on the board; that is optional.",)
    others = (Choice("Place next", Errand.PLACE_NEXT),) * bool(waiting) + (_RESERVES,)
    main = Choice("All deployed", end_deployment)
    return Prompt("Deployment", "Deploy in your sectors", tuple(filter(None, lines)), main=main, others=others)


def _carrier_line(game: Game, unit: Unit) -> str:
    may = f"{pace_of(game, unit)} next turn" if unit.stopped_on == game.turn else pace_of(game, unit)
    return f"{unit.title}: may {may}. {warning(game, unit) or ''}".strip()


def _in_play(game: Game) -> Prompt:
    player = game.order[game.race.playing]
    name = game.players[player]
    if game.step is Step.MOVEMENT:
        held = [unit for unit in deployment.blocks(game, Status.RESERVE) if unit.player == player]
        lines = [_carrier_line(game, unit) for unit in game.units_of(player) if treasure.carried_by(game, unit.id)]
        lines += [shortened(game.race.surprise, 120)] if game.turn == 1 and game.race.surprise else []
        others = (_TREASURE, _FLEE, *[Choice("Reserve enters…", Errand.RESERVE_ENTERS)] * bool(held))
        main = Choice("To magic", partial(_go_to, Step.MAGIC))
        return Prompt("Movement", f"{name} moves", tuple(lines), player, main=main, others=others)
    if game.step is Step.MAGIC:
        return _magic(game, player)
    others = Choice("Combat…", Errand.COMBAT), _LOSSES, _FLEE
    main = Choice(f"End {name}’s turn", next_player)
    return Prompt("Shooting and combat", f"{name} shoots and fights", (), player, main=main, others=others)


def _magic(game: Game, player: int) -> Prompt:
    name, winds = game.players[player], game.race.winds
    if len(winds) < 2:
        line = f"First die {winds[0]}. Now the second." if winds else "One 2D6 roll serves all three, all turn."
        return Prompt("Magic", f"{name} rolls two dice", (line,), player, magic.roll_winds)
    pools = game.race.pools
    spend = tuple(
        Choice(
            f"{pools[seat].power} power" if seat == player else f"{pools[seat].dispel} dispel",
            partial(magic.spend_die, player=seat),
            seat,
        )
        for seat in game.order
    )
    others = (*spend, Choice("Pools…", Errand.POOLS), _LOSSES)
    main = Choice("To combat", partial(_go_to, Step.FIGHTING))
    return Prompt("Magic", f"{name} casts", ("Click a pool to spend one die.",), player, main=main, others=others)
