"""Turn the table of actions into menus and shortcuts, and keep them in step with the game."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from threeway_board._ui.actions import Action


class Menus:
    def __init__(self, bar: QMenuBar, board: QWidget, table: Iterable[Action]) -> None:
        self._bar = bar
        self.menus: dict[str, QMenu] = {}
        self._made = [(entry, self._make(entry, board)) for entry in table]
        self.actions = {entry.text: action for entry, action in self._made}

    def _menu(self, path: str) -> QMenu:
        if path not in self.menus:
            parent, _, title = path.rpartition("/")
            self.menus[path] = self._menu(parent).addMenu(title) if parent else self._bar.addMenu(f"&{title}")
        return self.menus[path]

    def _make(self, entry: Action, board: QWidget) -> QAction:
        action = self._menu(entry.menu).addAction(entry.text)
        action.setShortcuts([QKeySequence(keys) for keys in entry.keys.split()])
        action.setToolTip(f"{entry.text} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
        action.setCheckable(entry.checked is not None)
        action.triggered.connect(lambda: entry.run())
        if entry.board_only:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            board.addAction(action)
        return action

    def refresh(self, in_game: bool) -> None:
        for entry, action in self._made:
            action.setEnabled((in_game or entry.anywhere) and bool(entry.enabled()))
            if entry.checked:
                action.setChecked(entry.checked())
