"""Shortcuts that work on every keyboard."""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QWindow
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox, QLineEdit, QPlainTextEdit

# macOS keeps ⌘H, ⌘M and some function keys for itself. Qt calls its Control key Meta.
_ON_A_MAC = {"Ctrl+H": "Meta+H", "Ctrl+M": "Meta+M", "F9": "Meta+P", "F11": "Meta+T", "Shift+F11": "Meta+Shift+T"}
_BY_SCAN_CODE = {
    first + n: letter
    for first, row in ((16, "QWERTYUIOP"), (30, "ASDFGHJKL"), (44, "ZXCVBNM"))
    for n, letter in enumerate(row)
}
_BY_MAC_KEY = dict(enumerate("ASDFHGZXCV BQWERYT             OU IP LJ K    NM"))
_X11_OFFSET = 8
_TYPED_IN = QLineEdit, QPlainTextEdit, QComboBox, QAbstractItemView
_NOT_LATIN = range(0x250, 0x10000)


def keys_here(keys: str) -> str:
    return _ON_A_MAC.get(keys, keys) if sys.platform == "darwin" else keys


def _letter_at(event: QKeyEvent) -> str:
    """What that key is on a US keyboard."""
    if sys.platform == "darwin":
        return _BY_MAC_KEY.get(event.nativeVirtualKey(), "").strip()
    return _BY_SCAN_CODE.get(event.nativeScanCode() - _X11_OFFSET * (sys.platform != "win32"), "")


class KeysByPosition(QObject):
    """With a layout that has no Latin letters, a letter that is not being typed counts as the one in its place."""

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        app.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() is not QEvent.Type.KeyPress
            or not isinstance(event, QKeyEvent)
            or event.key() not in _NOT_LATIN
        ):
            return False
        target = QApplication.activePopupWidget() or QApplication.focusWidget() or QApplication.activeWindow()
        letter, modifiers = _letter_at(event), event.modifiers()
        command = modifiers & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        if not letter or not target or (not command and isinstance(target, _TYPED_IN)):
            return False
        text = "" if command else letter if modifiers & Qt.KeyboardModifier.ShiftModifier else letter.lower()
        QApplication.sendEvent(target, QKeyEvent(QEvent.Type.KeyPress, ord(letter), modifiers, text))
        return True
