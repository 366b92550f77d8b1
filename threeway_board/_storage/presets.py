"""The base sizes and example games that ship with the program."""

import tomllib

from threeway_board._journal.journal import Journal
from threeway_board._scenarios import registry
from threeway_board._storage.locations import example_file, shipped
from threeway_board._storage.opening import open_game
from threeway_board._storage.scenario_file import built_in


def base_presets(rules: str) -> dict[str, str]:
    """What usually stands on each base, with the scenario's own sizes first."""
    presets = tomllib.loads(shipped("resources/bases.toml").read_text(encoding="utf-8"))
    own_first = sorted(presets, key=lambda each: each != rules)
    return {size: use for each in own_first for size, use in presets[each].items()}


def example(rules: str) -> Journal:
    """A game in progress, played from the armies and positions of a shipped sheet."""
    played: Journal = registry.part(rules, "example", "play_example")(
        open_game(example_file(rules), built_in(rules)).journal.game
    )
    return played
