"""What the menus and the intake of files may ask of the main window."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMainWindow

if TYPE_CHECKING:
    from threeway_board._ui.filing import Filing
    from threeway_board._ui.recovery import Recovery
    from threeway_board._ui.session import Session


class Host(QMainWindow):
    session: "Session"
    filing: "Filing"
    recovery: "Recovery"
    open_photo: Callable[[Path | QImage], None]

    @property
    def in_game(self) -> bool:
        raise NotImplementedError
