"""Three results in; who won, who tests and on what number out."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QWidget

from threeway_board._model.army import Status, Unit
from threeway_board._model.errors import BadInput, reading
from threeway_board._model.spelling import parse_count
from threeway_board._pictures import theme
from threeway_board._rules.question import unit_options
from threeway_board._scenarios.treasures import combat
from threeway_board._scenarios.treasures.actions.regiments import Fight
from threeway_board._scenarios.treasures.deployment import blocks
from threeway_board._scenarios.treasures.forms import likeliest
from threeway_board._scenarios.treasures.treasure import carried_by
from threeway_board._ui.dialogs.form import Form, note, rows
from threeway_board._ui.dialogs.typing_table import TypingTable
from threeway_board._ui.fields import Field, Pick
from threeway_board._ui.session import Session
from threeway_board._ui.widgets import Part, label, row, symbol

_TITLES = ["Losing unit", "Tests", "Leadership", "Steadfast", "Holds on", "2D6", "Run down"]
_UNIT, _TESTS, _LEADERSHIP, _STEADFAST, _HOLDS_ON, _ROLL, _CAUGHT = range(len(_TITLES))


class Combat(Form):
    def __init__(self, parent: QWidget, session: Session) -> None:
        game = session.game
        units = blocks(game, Status.IN_PLAY)
        engaged = [unit for unit in units if combat.enemies_touching(game, unit)] or units
        options = [option[:2] for option in unit_options(game, engaged)]
        around = Pick("The fight around", options, likeliest(game, session.selected_unit, engaged))
        super().__init__(parent, "Three-way combat")
        self._session, self._game, self._around = session, game, around
        self._fields = [Field(f"{name}’s result", hint="not in it") for name in game.players]
        self._outcome = label(style="title")
        self._table = TypingTable("Break tests", _TITLES)
        self._victor: Pick[int] = Pick("Winning unit", [])
        self._losers: list[Unit] = []
        for field in self._fields:
            field.textEdited.connect(self._list_losers)
        around.activated.connect(self._list_losers)
        self._table.itemChanged.connect(self._show_numbers)
        self._list_losers()
        hint = note(
            "Units touching the winner on the board are ticked; tick others by hand. Type each one’s roll. "
            "The winning unit takes any treasure."
        )
        self.setMinimumWidth(640)
        parts: list[Part] = [
            row(*(row(symbol(seat), rows(field)) for seat, field in enumerate(self._fields)), spacing=14),
            rows(around),
            self._outcome,
            self._table,
            rows(self._victor),
            hint,
        ]
        self.present(parts, self._apply, "Apply")
        self._fields[0].setFocus()

    def _results(self) -> dict[int, int]:
        results = {seat: field.count() for seat, field in enumerate(self._fields) if not field.blank}
        if len(results) < 2:
            raise BadInput("Type the results of two or three players")
        return results

    def _list_losers(self) -> None:
        game = self._game
        try:
            results = self._results()
            self._outcome.setText(combat.outcome(game, results))
        except BadInput as error:
            results = {}
            self._outcome.setText(str(error))
        won, fight = combat.winners(results), combat.fight_around(game, game.unit(self._around.value))
        units = sorted(
            blocks(game, Status.IN_PLAY), key=lambda unit: (unit.id not in fight, not carried_by(game, unit.id))
        )
        self._losers = [unit for unit in units if unit.player in results and unit.player not in won]
        with QSignalBlocker(self._table):
            self._table.setRowCount(len(self._losers))
            for line, unit in enumerate(self._losers):
                tests = combat.must_test(unit, fight.get(unit.id, []), results)
                cells: list[str | bool] = [unit.title, tests, str(unit.leadership or ""), False, "", "", False]
                for place, value in enumerate(cells):
                    item = self._table.put(line, place, value)
                    if place in (_UNIT, _HOLDS_ON):
                        item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
                self._table.cell(line, _UNIT).setIcon(theme.player_icon(unit.player))
        self._table.fit_columns()
        self._table.setColumnWidth(_HOLDS_ON, 140)
        takers = [enemy.id for unit in self._losers for enemy in fight.get(unit.id, []) if enemy.player in won]
        self._victor.offer(
            [(game.label(unit), unit.id) for unit in units if unit.player in won], next(iter(takers), None)
        )
        self._show_numbers()

    def _ticked(self, line: int, place: int) -> bool:
        return self._table.cell(line, place).checkState() is Qt.CheckState.Checked

    def _number(self, line: int, place: int, least: int, most: int) -> int:
        with reading(f"{self._losers[line].title}, {_TITLES[place]}"):
            if not (text := self._table.cell(line, place).text().strip()):
                raise BadInput("type it in the table")
            return parse_count(text, least, most)

    def _show_numbers(self) -> None:
        with QSignalBlocker(self._table):
            for line, unit in enumerate(self._losers):
                try:
                    leadership = self._number(line, _LEADERSHIP, 0, 12)
                    needed = combat.holds_on(self._results(), unit.player, leadership, self._ticked(line, _STEADFAST))
                    words = f"{needed} or less"
                    if self._table.cell(line, _ROLL).text():
                        words += ": holds" if self._number(line, _ROLL, 2, 12) <= needed else ": BREAKS"
                except BadInput:
                    words = "?"
                self._table.cell(line, _HOLDS_ON).setText(words if self._ticked(line, _TESTS) else "")

    def _apply(self) -> None:
        self._table.finish_typing()
        results = self._results()
        if not self._victor.values:
            raise BadInput("The winner has no unit in play.")
        tests = [
            combat.BreakTest(
                unit.id,
                self._number(line, _LEADERSHIP, 0, 12),
                self._ticked(line, _STEADFAST),
                self._number(line, _ROLL, 2, 12),
                self._ticked(line, _CAUGHT),
            )
            for line, unit in enumerate(self._losers)
            if self._ticked(line, _TESTS)
        ]
        self._session.commit(Fight((results.get(0), results.get(1), results.get(2)), tuple(tests), self._victor.value))
