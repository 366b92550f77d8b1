"""Turn items into menus and shortcuts, and keep them in step with the game."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from threeway_board._ui.keyboard import keys_here

_TITLES = "File", "Edit", "Models", "Tools", "Game", "View", "Help"  # a scenario's own menu goes before View


class Item(NamedTuple):
    """Something a player can ask for. Menus, shortcuts and buttons are all made from these."""

    menu: str  # "View/Layers" is a submenu
    text: str
    keys: str  # alternatives are separated by spaces
    run: Callable[[], object]
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    anywhere: bool = False  # also on the start screen
    only_on: QWidget | None = None  # since its keys belong to lists and fields when they have the focus


class Menus:
    def __init__(self, bar: QMenuBar) -> None:
        self._bar = bar
        self.menus = {title: bar.addMenu(f"&{title}") for title in _TITLES}
        self.actions: dict[str, QAction] = {}
        self._made: list[tuple[Item, QAction, str | None]] = []

    def add(self, items: Iterable[Item], only_in: str | None = None) -> None:
        """`only_in` is the name of a scenario."""
        for item in items:
            self.actions[item.text] = self._make(item)
            self._made.append((item, self.actions[item.text], only_in))

    def _menu(self, path: str) -> QMenu:
        if path not in self.menus:
            parent, _, title = path.rpartition("/")
            self.menus[path] = self._menu(parent).addMenu(title) if parent else QMenu(f"&{title}", self._bar)
            if not parent:
                self._bar.insertMenu(self.menus["View"].menuAction(), self.menus[path])
        return self.menus[path]

    def _make(self, item: Item) -> QAction:
        action = self._menu(item.menu).addAction(item.text)
        action.setShortcuts([QKeySequence(keys_here(keys)) for keys in item.keys.split()])
        action.setToolTip(f"{item.text} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
        action.setCheckable(item.checked is not None)
        action.triggered.connect(lambda: item.run())
        if item.only_on:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            item.only_on.addAction(action)
        return action

    def refresh(self, playing: str | None) -> None:
        """`playing` is the name of the scenario on screen, if any."""
        shown = set(_TITLES)
        for item, action, only_in in self._made:
            action.setVisible(only_in in (None, playing))
            action.setEnabled(action.isVisible() and bool((playing or item.anywhere) and item.enabled()))
            if action.isVisible():
                shown.add(item.menu)
                if item.checked:
                    action.setChecked(item.checked())
        for path, menu in self.menus.items():
            menu.menuAction().setVisible(path in shown)
