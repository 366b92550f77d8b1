import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from tests.window.player import Player
from threeway_board._ui.style import apply_theme


@pytest.fixture(scope="session")
def themed(qapp):
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    apply_theme(qapp)


@pytest.fixture
def launch(themed, qtbot):
    """Start the program; every window is gone again after the test."""
    players = []

    def start():
        players.append(Player(qtbot))
        return players[-1]

    yield start
    for player in players:
        player.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]


@pytest.fixture
def player(launch):
    return launch()
