"""Players, armies and house rules, all on one screen."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from threeway_board._geometry.table import Edge, Table
from threeway_board._model.army_list import ArmyList
from threeway_board._model.details import add_usual_unit
from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.house_rules import HOUSE_RULES, HouseRule
from threeway_board._model.line_up import field_all
from threeway_board._model.muster import delete, rename_players
from threeway_board._model.scenario import Rules
from threeway_board._model.words import listed
from threeway_board._rules.evidence import set_precision
from threeway_board._storage.army_lists.reading import load_army_list
from threeway_board._storage.line_ups import last_line_up, remember_line_up
from threeway_board._ui.dialogs.armies import BringArmy, pasted_army
from threeway_board._ui.dialogs.army_review import ArmyReview
from threeway_board._ui.dialogs.form import Form, ask, note, rows
from threeway_board._ui.dialogs.unit_table import UnitTable
from threeway_board._ui.fields import Field, Pick, played_on_pick
from threeway_board._ui.intake import dropped_file
from threeway_board._ui.session import Session
from threeway_board._ui.widgets import Part, button, column, framed, label, row, symbol


class SetUp(Form):
    """Works on a draft of the game, which is handed to `then` only when all of it reads."""

    def __init__(self, parent: QWidget, game: Game, then: Callable[[Game], object]) -> None:
        super().__init__(parent, f"Set up: {game.scenario.name}")
        self._draft, self._then, scenario = game, then, game.scenario
        self._opened_with, self._dropped = game, 0
        self.setAcceptDrops(True)
        self._noun = "unit" if scenario.rules is Rules.TREASURES else "warband"
        self._names = [Field(f"Player {seat + 1}") for seat in game.seats]
        self._units = UnitTable(scenario.rules)
        self._north = Pick("North is", [(f"the {edge} edge", edge) for edge in Edge], game.north)
        self._played_on = played_on_pick(game.precision.real_table)
        sizes = [scenario.table, Table(72, 48), *([Table(48, 48)] if scenario.rules is Rules.THREE_ARMIES else [])]
        self._size = Pick("Table", [(f"{t.width:g} × {t.depth:g}″", t) for t in dict.fromkeys(sizes)], scenario.table)
        self._rules = {rule: self._input(rule) for rule in HOUSE_RULES[scenario.rules]}

        armies = column(row(*map(self._player, game.seats), spacing=14), self._units)
        settings = column(
            rows(self._north, self._played_on),
            label("HOUSE RULES", "heading"),
            note("The scenario leaves these open. The defaults are this program’s, not official rulings."),
            rows(self._size, *self._rules.values()),
            None,
        )
        side = framed(settings)
        side.setFixedWidth(340 if scenario.rules is Rules.TREASURES else 390)
        extra: list[Part] = [button(f"Remove the selected {self._noun}", lambda: self._edit(self._without_selected))]
        if last := last_line_up(scenario.rules):
            again = f"Same as last game: {listed(last.players)}"
            extra.append(button(again, lambda: self._edit(lambda draft: field_all(draft, last))))
        self._display()
        self.resize(min(1240, parent.window().width() - 10), min(600, parent.window().height() - 50))
        self.present([row(armies, side, spacing=12)], self._finish, "Done", extra)
        self._names[0].setFocus()
        self._names[0].selectAll()

    def _input(self, rule: HouseRule) -> Pick[Any] | Field:
        scenario = self._draft.scenario
        if not rule.options:
            return Field(rule.question, rule.answer(scenario))
        return Pick(
            rule.question, [(words, value) for value, words in rule.answers(scenario).items()], rule.value(scenario)
        )

    def _player(self, seat: int) -> Part:
        add = button(f"Add a {self._noun}", partial(self._edit, partial(add_usual_unit, player=seat)))
        add.setAccessibleName(f"Add a {self._noun} for player {seat + 1}")
        bring = button("Bring a list…", lambda: self.attempt(partial(self._bring, seat)))
        bring.setAccessibleName(f"Bring a list for player {seat + 1}")
        return column(row(symbol(seat), self._names[seat]), row(add, bring), spacing=4)

    def _bring(self, seat: int) -> None:
        BringArmy(self, self._typed(), seat, self._edit)

    def review(self, army: ArmyList) -> None:
        """Lists that are dropped go to each player in turn."""
        ArmyReview(self, self._typed(), army, self._dropped % len(self._names), self._edit)
        self._dropped += 1

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path, text = dropped_file(event.mimeData()), event.mimeData().text()
        self.attempt(lambda: self.review(load_army_list(path) if path else pasted_army(text)))

    def _display(self) -> None:
        for field, name in zip(self._names, self._draft.players, strict=True):
            field.setText(name)
        self._units.display(self._draft)

    def _typed(self) -> Game:
        return self._units.applied_to(rename_players(self._draft, [field.text() for field in self._names]))

    def _edit(self, change: Callable[[Game], Game]) -> None:
        def step() -> None:
            self._draft = change(self._typed())
            self._display()

        self.attempt(step)

    def _without_selected(self, game: Game) -> Game:
        return delete(game, [model.id for unit_id in self._units.chosen_units() for model in game.members(unit_id)])

    def reject(self) -> None:
        """Whole armies are typed here, so one stray Esc must not lose them."""
        try:
            untouched = self._typed() == self._opened_with
        except BadInput:
            untouched = False
        if untouched:
            super().reject()
        else:
            ask(self, "Throw away what was typed here?", {"Throw it away": super().reject}, "Keep editing")

    def _finish(self) -> None:
        game = self._typed()
        chosen: dict[str, Any] = {
            r.key: w.value if isinstance(w, Pick) else r.parse(w.text()) for r, w in self._rules.items()
        }
        house_rules = evolve(game.scenario.house_rules, **chosen)
        try:
            scenario = evolve(game.scenario, table=self._size.value, house_rules=house_rules)
        except ValueError as error:
            raise BadInput(str(error)) from None
        game = evolve(game, scenario=scenario, north=self._north.value)
        game = set_precision(game, evolve(game.precision, real_table=self._played_on.value))
        remember_line_up(game)
        self._then(game)


def change_set_up(parent: QWidget, session: Session) -> None:
    SetUp(parent, session.game, lambda game: session.commit("Set up", lambda _: game))
