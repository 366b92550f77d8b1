"""A message that floats over the board without stopping play."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QWidget

from threeway_board._ui.widgets import button, empty, fill, label, row


class Banner(QFrame):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self.setObjectName("banner")
        self._over = over
        self._top: int | None = 4
        self.words = label(wrap=True)
        self.words.setAccessibleName("Message")
        self._buttons = row()
        self.answers: Mapping[str, Callable[[], object]] = {}
        layout = row(self.words, self._buttons, margin=(12, 8))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        over.installEventFilter(self)
        self.hide()

    def announce(self, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        self.answers = answers
        self.words.setText(text)
        empty(self._buttons)
        buttons = [button(words, partial(self.answer, words)) for words in answers]
        for first in buttons[:1]:
            first.setText(f"{first.text()} (Ctrl+↵)")
        fill(self._buttons, buttons)
        fill(self._buttons, [button("Keep it" if "Undo" in answers else "Cancel" if answers else "OK", self.dismiss)])
        self.show()
        self.raise_()
        self._position()

    def answer(self, words: str) -> None:
        run = self.answers[words]
        self.dismiss()
        run()

    def dismiss(self) -> None:
        self.answers = {}
        self.hide()

    def _position(self) -> None:
        width = min(780, self._over.width() - 24)
        height = max(44, self.heightForWidth(width))
        top = self._over.height() - height - 8 if self._top is None else self._top
        self.setGeometry((self._over.width() - width) // 2, top, width, height)

    def sit_at(self, top: int | None) -> None:
        """None for the bottom."""
        if top != self._top:
            self._top = top
            self._position()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize:
            self._position()
        return False
