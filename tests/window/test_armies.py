from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication

from tests.army_lists.exports import saved
from tests.tables import table, unit
from tests.window.player import LEFT, PLAIN
from threeway_board._storage.line_ups import kept_armies


def drop(player, path):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(path)])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(
            player.front.windowHandle(), kind(QPointF(300, 300), Qt.DropAction.CopyAction, mime, LEFT, PLAIN)
        )
    player.done()


def paste(player, text):
    QGuiApplication.clipboard().setText(text)
    player.keys("Ctrl+V")
    QGuiApplication.clipboard().clear()


def test_a_list_dropped_on_the_start_screen_becomes_an_army_in_a_new_game(player, file):
    drop(player, file(saved("middle-earth rosz"), "army.rosz"))
    assert "7 models in 1 unit, 136 points" in player.sees
    player.press("Use this army")
    player.press("Done")
    band = unit(player.game, "Reeve")
    assert (band.player, player.game.members(band.id)[0].might, band.move) == (0, 3, 5)
    assert [(m.base.width_mm, m.leader) for m in player.game.members(band.id)] == [(40, True), *[(25, False)] * 6]


def test_a_figure_is_typed_once_for_each_type_and_remembered(player):
    player.sit_down_to(table("Red,A", scenario="treasures"))
    paste(player, "10 Levy, shields\n20 Levy\n5 Scouts")
    assert 'Not understood: line 1: "shields"' in player.lines("Remarks")
    player.cell(0, "Strength", 4)
    player.cell(2, "Move (″)", "far")
    player.press("Use this army")
    assert 'Scouts, Move (″): "far" is not a number' in player.sees
    player.cell(2, "Move (″)", '5"')
    player.press("Use this army")
    assert [m.strength for m in player.game.models_of(1)] == [4] * 30 + [0] * 5
    paste(player, "8 LEVY")
    player.press("Use this army")
    assert [m.strength for m in player.game.models_of(2)] == [4] * 8
    assert list(kept_armies(player.game.scenario.rules)) == ["My army", "My army 1"]


def test_an_army_is_kept_and_used_again(player, file):
    player.press("New game of The Battle")
    player.press("Bring a list for player 2")
    player.press("Open a file")
    player.choose_file(file(saved("mesbg 2024"), "marsh.json"))
    player.press("Use this army")
    player.press("Bring a list for player 3")
    player.pick("Kept army", "Marsh")
    player.press("Use it")
    player.press("Done")
    assert [len(player.game.models_of(seat)) for seat in range(3)] == [12, 10, 10]


def test_a_bad_list_leaves_the_open_game_untouched(player, file):
    player.press("Example of The Battle")
    before = player.game
    drop(player, file(saved("owb json")[:100], "army.json"))
    assert "army.json: the JSON is damaged or cut short" in player.sees
    player.press("OK")
    assert player.game is before
