"""Every unit's details in one table that can be typed into."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from threeway_board._model.army import Unit
from threeway_board._model.details import LEADS, details
from threeway_board._model.errors import reading
from threeway_board._model.game import Game
from threeway_board._model.scenario import Rules
from threeway_board._ui import theme

_AS_SHOWN = Qt.ItemDataRole.UserRole
_SHORT = {
    "Base (mm)": "Base\n(mm)",
    "Move (″)": "Move\n(″)",
    "Strength": "S",
    "Wounds": "W",
    "Leadership": "Ld",
    "Character or monster": "Character,\nmonster",
    "Battle standard": "Battle\nstandard",
}


class TypingTable(QTableWidget):
    """Cells hold text or a tick, and remember what they were filled with."""

    def __init__(self, name: str, titles: list[str]) -> None:
        super().__init__(0, len(titles))
        self.setAccessibleName(name)
        for place, title in enumerate(titles):
            heading = QTableWidgetItem(_SHORT.get(title, title))
            heading.setData(Qt.ItemDataRole.AccessibleTextRole, title)
            heading.setToolTip(title if title in _SHORT else "")
            self.setHorizontalHeaderItem(place, heading)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(26)
        self.horizontalHeader().setMinimumSectionSize(32)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        triggers = QTableWidget.EditTrigger
        self.setEditTriggers(
            triggers.AnyKeyPressed | triggers.EditKeyPressed | triggers.DoubleClicked | triggers.SelectedClicked
        )

    def put(self, line: int, place: int, value: str | bool) -> QTableWidgetItem:
        item = QTableWidgetItem(value if isinstance(value, str) else "")
        item.setData(_AS_SHOWN, value)
        if isinstance(value, bool):
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
            item.setCheckState(Qt.CheckState.Checked if value else Qt.CheckState.Unchecked)
        self.setItem(line, place, item)
        return item

    def cell(self, line: int, place: int) -> QTableWidgetItem:
        item = self.item(line, place)
        assert item is not None
        return item

    def changed(self, line: int, place: int) -> str | bool | None:
        """None if the cell is as it was filled."""
        item = self.cell(line, place)
        shown = item.data(_AS_SHOWN)
        value = item.checkState() is Qt.CheckState.Checked if isinstance(shown, bool) else item.text()
        return None if value == shown else value

    def finish_typing(self) -> None:
        """Buttons take no focus, so a cell may still be open when one is clicked."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)

    def fit_columns(self) -> None:
        self.resizeColumnsToContents()
        self.setColumnWidth(0, min(max(self.columnWidth(0), 110), 230))


class UnitTable(TypingTable):
    def __init__(self, rules: Rules) -> None:
        self._details = details(rules)
        super().__init__("Units", [detail.title for detail in self._details])
        self._units: list[Unit] = []
        self.itemChanged.connect(self._keep_one_leader)

    def display(self, game: Game) -> None:
        known = {unit.id for unit in self._units}
        self._units = sorted(game.units, key=lambda unit: unit.player)
        with QSignalBlocker(self):
            self.setRowCount(0)
            self.setRowCount(len(self._units))
            for line, unit in enumerate(self._units):
                for place, detail in enumerate(self._details):
                    self.put(line, place, detail.read(game, unit))
                self.cell(line, 0).setIcon(theme.player_icon(unit.player))
        self.fit_columns()
        self.setCurrentCell(next((line for line, unit in enumerate(self._units) if unit.id not in known), 0), 0)

    def chosen_units(self) -> set[int]:
        return {self._units[index.row()].id for index in self.selectedIndexes()}

    def applied_to(self, game: Game) -> Game:
        self.finish_typing()
        for line, unit in enumerate(self._units):
            for place, detail in enumerate(self._details):
                if (value := self.changed(line, place)) is not None:
                    with reading(game.label(unit)):
                        game = detail.write(game, unit.id, value)
        return game

    def _keep_one_leader(self, item: QTableWidgetItem) -> None:
        if self._details[item.column()] is LEADS and item.checkState() is Qt.CheckState.Checked:
            for line, unit in enumerate(self._units):
                if line != item.row() and unit.player == self._units[item.row()].player:
                    self.cell(line, item.column()).setCheckState(Qt.CheckState.Unchecked)
