"""A scenario as its file gives it."""

from collections.abc import Mapping
from typing import Any

import attrs

from threeway_board._geometry.table import Table

# The layers that every scenario has. Each may add layers of its own markers.
GRID, SECTOR_LINES, NAMES, PHOTO = PLAIN_LAYERS = "grid", "sectors", "names", "photo"

Figures = Mapping[str, Mapping[str, Any]]


@attrs.frozen
class Scenario:
    name: str
    credit: str
    rules: str  # a name in the registry
    layers: tuple[str, ...]
    table: Table
    # The file's other sections, which only rulesets read. Those of every ruleset are here, because any game can be
    # measured to another's markers.
    figures: Figures = attrs.field(hash=False)

    @property
    def house_rules(self) -> Mapping[str, Any]:
        return self.figures.get("house_rules", {})
