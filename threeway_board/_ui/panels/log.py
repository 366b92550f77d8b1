"""What has happened, newest first."""

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QListView

from threeway_board._ui.session import Session
from threeway_board._ui.widgets import wrapping


class LogList(QListView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        wrapping(self, "Log")
        self._session, self._lines = session, QStringListModel(self)
        self.setModel(self._lines)
        session.edited.connect(self._refresh)

    def _refresh(self) -> None:
        lines = [line.text for line in reversed(self._session.game.log)]
        if lines != self._lines.stringList():
            self._lines.setStringList(lines)
