"""The first thing a player sees."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QPushButton

from threeway_board._model.scenario import Scenario
from threeway_board._scenarios.registry import LISTINGS
from threeway_board._storage.opening import Opened
from threeway_board._storage.preferences import load_preferences
from threeway_board._storage.presets import example, example_file
from threeway_board._storage.scenario_file import built_in
from threeway_board._ui.filing import Filing
from threeway_board._ui.widgets import button, column, empty, fill, framed, label, row


class StartScreen(QFrame):
    def __init__(
        self,
        filing: Filing,
        new_game: Callable[[Scenario], object],
        choose_file: Callable[[], None],
        show_roster: Callable[[bool], None],
    ) -> None:
        super().__init__()
        self.setObjectName("start")
        self._filing, self._new_game, self._show_roster = filing, new_game, show_roster
        self._recent = column(spacing=4)
        page = column(
            label("Threeway Board", "huge"),
            label("Plan sectors, place arrivals and settle distances, for three players on one table.", "muted"),
            row(*map(self._scenario_card, LISTINGS), spacing=16),
            row(label("RECENT GAMES", "heading"), None, button("Open a game, sheet, list or scenario…", choose_file)),
            self._recent,
            spacing=14,
        )
        middle = framed(page)
        middle.setFixedWidth(800)
        for each in middle.findChildren(QPushButton):
            each.setAutoDefault(True)  # so that Enter presses it
        self.setLayout(row(None, column(None, middle, None), None))

    def _scenario_card(self, rules: str) -> QFrame:
        scenario = built_in(rules)
        new = button("New game", partial(self._new_game, scenario), "primary")
        new.setAccessibleName(f"New game of {scenario.name}")
        try_it = button("Open the example", partial(self._open_example, rules))
        try_it.setAccessibleName(f"Example of {scenario.name}")
        words = (
            label(scenario.name, "title"),
            label(LISTINGS[rules].in_short, wrap=True),
            label(scenario.credit, "muted", wrap=True),
        )
        return framed(
            column(*words, None, row(new, *[try_it] * example_file(rules).is_file()), spacing=10, margin=(18, 16)),
            "card",
        )

    def _open_example(self, rules: str) -> None:
        self._filing.begin(Opened(example(rules)), then=partial(self._show_roster, True))

    def showEvent(self, event: QShowEvent) -> None:
        paths = [path for path in map(Path, load_preferences().recent) if path.is_file()]
        empty(self._recent)
        buttons = [button(f"{path.name}   ·   {path.parent}", partial(self._filing.open, path)) for path in paths]
        for each in buttons:
            each.setAutoDefault(True)
        fill(self._recent, buttons or [label("Games you save will be listed here.", "muted")])
