"""Games for tests, written as model sheets."""

from functools import partial

from attrs import evolve

from threeway_board._model.muster import seat_three
from threeway_board._rules import referee
from threeway_board._storage.scenario_file import load_scenario
from threeway_board._storage.sheet import read_sheet


def table(*rows, columns="player,name,base,x,y,facing,unit,leader,killed_by", scenario="three-armies", **house_rules):
    chosen = load_scenario(scenario)
    chosen = evolve(chosen, house_rules=evolve(chosen.house_rules, **house_rules))
    return seat_three(read_sheet("\n".join([columns, *rows]).encode(), chosen))


def model(game, name):
    return next(each for each in game.models if each.name == name)


def unit(game, name):
    return next(each for each in game.units if each.name == name)


def play(game, *inputs):
    """Answer the turn card: a number is a die, and words press the button that starts with them."""
    for given in inputs:
        card = referee.prompt(game)
        if isinstance(given, int):
            game = referee.play(game, partial(card.on_die, die=given))
        else:
            game = referee.play(game, next(c for c in [card.main, *card.others] if c and c.label.startswith(given)).do)
    return game
