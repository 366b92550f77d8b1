"""The base sizes and example games that ship with the program."""

import tomllib

from threeway_board._model.game import Game
from threeway_board._model.scenario import Rules
from threeway_board._rules.sectors import give_sector
from threeway_board._storage.locations import shipped
from threeway_board._storage.opening import open_game
from threeway_board._storage.scenario_file import built_in


def base_presets(rules: Rules) -> dict[str, str]:
    """What usually stands on each base, with the scenario's own sizes first."""
    presets = tomllib.loads(shipped("resources/bases.toml").read_text(encoding="utf-8"))
    own_first = sorted(Rules, key=lambda each: each is not rules)
    return {size: use for each in own_first for size, use in presets[each].items()}


def example(rules: Rules) -> Game:
    game = open_game(shipped(f"resources/examples/{rules}.csv"), built_in(rules)).game
    if rules is Rules.TREASURES:
        for model in game.on_board:
            sector = game.table.sector_at(model.at.point)
            game = game if sector is None else give_sector(game, sector, model.player)
    return game
