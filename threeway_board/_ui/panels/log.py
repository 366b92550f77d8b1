"""What has happened, newest first."""

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QAbstractItemView, QListView

from threeway_board._ui.session import Session


class LogList(QListView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName("Log")
        self.setWordWrap(True)
        self.setSpacing(1)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self._session, self._lines = session, QStringListModel(self)
        self.setModel(self._lines)
        session.edited.connect(self._refresh)

    def _refresh(self) -> None:
        lines = [line.text for line in reversed(self._session.game.log)]
        if lines != self._lines.stringList():
            self._lines.setStringList(lines)
