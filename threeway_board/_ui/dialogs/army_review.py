"""The one table in which an imported list is checked and its gaps are filled."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from attrs import evolve
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QBrush
from PySide6.QtWidgets import QHeaderView, QListWidget, QTableWidgetItem, QWidget

from threeway_board._geometry.base import Base
from threeway_board._model.army_list import ArmyList, ListedUnit, Troop
from threeway_board._model.details import DWARVES
from threeway_board._model.enlist import enlist
from threeway_board._model.errors import BadInput, reading
from threeway_board._model.game import Game
from threeway_board._model.limits import MOST_MODELS
from threeway_board._model.muster import numbered
from threeway_board._model.spelling import (
    key_of,
    parse_base,
    parse_characteristic,
    parse_count,
    parse_length,
    parse_name,
    spell_base,
    spell_number,
)
from threeway_board._model.words import counted
from threeway_board._pictures import theme
from threeway_board._rules.actions.mustering import Change, army_changes
from threeway_board._rules.ruleset import ruleset_of
from threeway_board._storage.army_lists.common import points_in
from threeway_board._storage.line_ups import keep_army, kept_armies
from threeway_board._storage.profiles import Typed, remember_profiles, remembered_profiles
from threeway_board._ui.dialogs.form import Form, note
from threeway_board._ui.dialogs.typing_table import TypingTable
from threeway_board._ui.fields import Field, Tick, player_pick
from threeway_board._ui.widgets import Part, label, row, wrapping


class _Figure(NamedTuple):
    key: str
    title: str
    parse: Callable[[str], object]


_FIGURES = (
    _Figure("base", "Base (mm)", parse_base),
    _Figure("move", "Move (″)", parse_length),
    *(
        _Figure(key, key.title(), parse_characteristic)
        for key in ("might", "will", "fate", "strength", "wounds", "leadership")
    ),
    _Figure("mount_wounds", "Mount’s Wounds", parse_characteristic),
)
_GOLD = "Gold cells are not in the file: assumed, or blank. Type each once; it is remembered."
_TITLES = ["Unit", "Type of model", "Models", "Points", "Leader"]
_MODELS, _POINTS, _LEADER, _FIRST_FIGURE = 2, 3, 4, 5


def _kind(troop: Troop) -> str:
    return key_of(troop.name) + " (mounted)" * troop.mounted


def _spelt(value: Base | float | None) -> str:
    return "" if value is None else spell_base(value) if isinstance(value, Base) else spell_number(value)


def _is_needed(key: str, troop: Troop, first: bool) -> bool:
    if key in ("might", "will", "fate"):
        return first or troop.profile.might is not None
    return troop.mounted if key == "mount_wounds" else first or key != "leadership"


class ArmyReview(Form):
    def __init__(
        self, parent: QWidget, game: Game, army: ArmyList, player: int, then: Callable[[Sequence[Change]], object]
    ) -> None:
        super().__init__(parent, "Check the army")
        self._game, self._army, self._then, rules = game, army, then, game.scenario.rules
        self._mustering = ruleset_of(game).mustering
        self._figures = [figure for figure in _FIGURES if figure.key in self._mustering.figures]
        self._lines = [(unit, troop) for unit in army.units for troop in unit.troops]
        self._assumed: set[tuple[int, int]] = set()
        self._typed: Typed = {}
        self._typed_into: set[tuple[int, int]] = set()
        self._table = TypingTable("Army", [*_TITLES, *(figure.title for figure in self._figures)])
        self._fill(remembered_profiles(rules))
        self._table.itemChanged.connect(self._spread)
        self._player = player_pick("Replaces the army of", game.players, player)
        self._usual_base = Field("Base for all still assumed", width=90)
        self._usual_base.textEdited.connect(self._assume_base)
        self._dwarves = Tick("Dwarves", captioned=True)
        if DWARVES not in self._mustering.details:
            self._dwarves.hide()
        unused = numbered([army.name or "My army"], kept_armies(rules))[0]
        self._keep, self._name = (Tick("Keep for later as", True, captioned=True), Field("Army name", unused))

        points = "no points given" if army.points is None else f"{army.points} points"
        summary = f"{counted(army.models, 'model')} in {counted(len(army.units), 'unit')}, {points}"
        parts: list[Part] = [
            row(label(summary, "title"), None, label(self._player.accessibleName()), self._player),
            note(f"Read as {army.source}. {_GOLD}"),
            self._table,
            *self._remarks(),
            row(label(self._usual_base.accessibleName()), self._usual_base, self._dwarves, self._keep, self._name),
        ]
        self.resize(1100, min(600, parent.window().height() - 30))
        self.present(parts, self._finish, "Use this army")
        self._table.setFocus()
        self._table.setCurrentCell(*min(self._assumed, default=(0, 0)))

    def _remarks(self) -> list[QWidget]:
        remarks = QListWidget()
        wrapping(remarks, "Remarks")
        remarks.addItems([*(f"Not understood: {text}" for text in self._army.unread), *self._army.notes])
        remarks.setFixedHeight(min(90, 24 * remarks.count()))
        remarks.setStyleSheet(f"color: {theme.GOLD.name()}")
        return [remarks] if remarks.count() else []

    def _fill(self, remembered: Typed) -> None:
        table, leaders = self._table, 0
        table.setRowCount(len(self._lines))
        for line, (unit, troop) in enumerate(self._lines):
            first = line == 0 or self._lines[line - 1][0] is not unit
            leaders += troop.leader
            cells: list[str | bool] = [unit.name * first, troop.name, str(troop.count), _spelt(unit.points) * first]
            for place, value in enumerate([*cells, troop.leader and leaders == 1]):
                item = table.put(line, place, value)
                if place < _MODELS or (place == _POINTS and not first):
                    item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
            for place, figure in enumerate(self._figures, _FIRST_FIGURE):
                known = _spelt(getattr(troop.profile, figure.key)) or remembered.get(_kind(troop), {}).get(figure.key)
                needed = _is_needed(figure.key, troop, first)
                usual = _spelt(getattr(self._mustering.assumed(troop), figure.key))
                item = table.put(line, place, known or usual * needed)
                if needed and not known:
                    self._assumed.add((line, place))
                    item.setBackground(theme.faded(theme.GOLD, 0.25))
                    item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, "assumed" if usual else "missing")
        table.fit_columns()
        for place in range(_MODELS, table.columnCount()):
            table.setColumnWidth(place, 62)
        # The names give way, so that no assumed figure is out of sight.
        for place in range(_MODELS):
            table.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)

    def _spread(self, item: QTableWidgetItem) -> None:
        """A figure typed once goes to every other model of that type."""
        place, kind = item.column(), _kind(self._lines[item.row()][1])
        self._typed_into.add((item.row(), place))
        with QSignalBlocker(self._table):
            for line, (_, troop) in enumerate(self._lines):
                cell = self._table.cell(line, place)
                if place == _LEADER and cell is not item:
                    cell.setCheckState(Qt.CheckState.Unchecked)
                elif place >= _FIRST_FIGURE and _kind(troop) == kind:
                    figure = self._figures[place - _FIRST_FIGURE]
                    left_open = getattr(troop.profile, figure.key) is None and (line, place) not in self._typed_into
                    if cell is item or left_open:
                        cell.setText(item.text())
                        cell.setBackground(QBrush())
                        self._assumed.discard((line, place))
                        self._typed.setdefault(kind, {})[figure.key] = item.text()

    def _assume_base(self, text: str) -> None:
        with QSignalBlocker(self._table):
            for line, place in self._assumed:
                if place == _FIRST_FIGURE and not self._lines[line][1].mounted:
                    self._table.cell(line, place).setText(text)

    def _read(self, line: int, place: int, title: str, parse: Callable[[str], Any]) -> Any:
        text = self._table.cell(line, place).text()
        with reading(f"{self._lines[line][1].name}, {title}"):
            return parse(text) if text.strip() else None

    def _troop(self, line: int) -> Troop:
        troop = self._lines[line][1]
        figures = {f.key: self._read(line, n, f.title, f.parse) for n, f in enumerate(self._figures, _FIRST_FIGURE)}
        count = self._read(line, _MODELS, "Models", lambda text: parse_count(text, 0, MOST_MODELS)) or 0
        leader = self._table.cell(line, _LEADER).checkState() is Qt.CheckState.Checked
        return evolve(troop, count=count, leader=leader, profile=evolve(troop.profile, **figures))

    def _reviewed(self) -> ArmyList:
        self._table.finish_typing()
        units: list[ListedUnit] = []
        line = 0
        for unit in self._army.units:
            troops = tuple(troop for n in range(len(unit.troops)) if (troop := self._troop(line + n)).count)
            units += [evolve(unit, troops=troops, points=self._read(line, _POINTS, "Points", points_in))] * bool(troops)
            line += len(unit.troops)
        if not units:
            raise BadInput("The army has no models left.")
        return evolve(self._army, units=tuple(units))

    def _finish(self) -> None:
        army = enlist(Game(self._game.scenario), self._mustering, 0, self._reviewed(), self._dwarves.isChecked())
        if self._keep.isChecked():
            with reading(self._name.accessibleName()):
                keep_army(army, 0, parse_name(self._name.text()))
        remember_profiles(self._game.scenario.rules, self._typed)
        self._then(army_changes(self._game, self._player.value, army, 0))
