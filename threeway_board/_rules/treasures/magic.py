"""One 2D6 roll a turn fills all three players' pools, and nothing refills them."""

from collections.abc import Sequence

from attrs import evolve

from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.race import Pool
from threeway_board._rules.objection import unless


def roll_winds(game: Game, die: int) -> Game:
    winds = (*game.race.winds, die)
    if len(winds) < 2:
        return game.with_race(winds=winds)
    most = game.scenario.race.largest_pool
    pool = Pool(min(sum(winds), most), min(max(winds), most))
    game = game.with_race(winds=winds, pools=(pool, pool, pool))
    return game.logged(f"Magic roll {winds[0]} and {winds[1]}: {pool.power} power and {pool.dispel} dispel dice each")


def spend_die(game: Game, player: int) -> Game:
    """A power die for the player whose phase it is; a dispel die for either of the others."""
    pools, casting = list(game.race.pools), game.order[game.race.playing] == player
    pool, kind = pools[player], "power" if casting else "dispel"
    if not (pool.power if casting else pool.dispel):
        raise BadInput(f"{game.players[player]} has no {kind} dice left this turn. Pools… adds more.")
    pools[player] = evolve(pool, power=pool.power - 1) if casting else evolve(pool, dispel=pool.dispel - 1)
    return game.with_race(pools=tuple(pools)).logged(f"{game.players[player]} spends a {kind} die")


def set_pools(game: Game, pools: Sequence[Pool]) -> Game:
    most = game.scenario.race.largest_pool
    for name, old, new in zip(game.players, game.race.pools, pools, strict=True):
        if new != old:
            game = game.logged(f"{name} now has {new.power} power and {new.dispel} dispel dice")
    too_many = any(max(pool.power, pool.dispel) > most for pool in pools)
    return unless(f"No pool holds more than {most} dice." if too_many else None, game.with_race(pools=tuple(pools)))
