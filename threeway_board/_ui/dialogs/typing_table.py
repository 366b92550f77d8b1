"""A table that is typed into like a spreadsheet."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

_AS_SHOWN = Qt.ItemDataRole.UserRole
_SHORT = {
    "Base (mm)": "Base\n(mm)",
    "Move (″)": "Move\n(″)",
    "Strength": "S",
    "Wounds": "W",
    "Captain’s Wounds": "Wounds",
    "Mount’s Wounds": "Mount’s\nWounds",
    "Captain’s base": "Captain’s\nbase",
    "Leadership": "Ld",
    "Character or monster": "Hero,\nmonster",
    "Dwarves": "Dwarf",
    "Battle standard": "BSB",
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
        self.setEditTriggers(QTableWidget.EditTrigger.AnyKeyPressed | QTableWidget.EditTrigger.EditKeyPressed)
        self.itemClicked.connect(self._start_typing)

    def _start_typing(self, item: QTableWidgetItem) -> None:
        """Qt's own click-to-edit waits for a double-click first, and drops the keys typed meanwhile."""
        if item.flags() & Qt.ItemFlag.ItemIsEditable and self.editTriggers() and not self.isPersistentEditorOpen(item):
            self.editItem(item)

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
