from pathlib import Path

import pytest
from attrs import evolve

from tests.tables import journal, table
from threeway_board._document.autosave import load_state, states_in
from threeway_board._document.backups import backup_of
from threeway_board._document.document import Document
from threeway_board._model.progress import Dice
from threeway_board._rules.actions.positions import Move
from threeway_board._storage.opening import Opened
from threeway_board._storage.saved_game import load_game
from threeway_board._ui.app import report_fault

GAME = evolve(table("Red,A,25,10,10"), dice=Dice(seed=1))


def crash():
    """A game that was left unsaved by a program that is not running."""
    crashed = Document(Opened(journal(GAME)))
    crashed.play(Move(((1, 15, 15, 0),)))
    return crashed


def edited(player):
    player.sit_down_to(GAME)
    player.drag((10, 10), (20, 10))
    return player.game


def test_closing_asks_and_the_saved_game_is_offered_next_time(launch, tmp_path):
    player = launch()
    game = edited(player)
    player.keys("Ctrl+Q")
    player.press("Cancel")
    assert player.window.isVisible()
    player.keys("Ctrl+W")
    player.press("Save")
    player.choose_file(tmp_path / "friday")
    assert load_game(tmp_path / "friday.threeway").game == game
    later = launch()
    later.press("friday.threeway")
    assert later.game == game


def test_a_crashed_game_is_offered_but_one_still_open_is_not(launch):
    edited(launch())
    assert "was not saved" not in launch().sees
    crashed = crash()
    player = launch()
    player.keys("Ctrl+Return")
    assert player.game == crashed.game
    player.keys("Ctrl+Z")
    assert player.game == GAME
    assert "was not saved" not in launch().sees


def test_an_earlier_state_can_be_restored(player):
    before = edited(player)
    player.keys("Del", "Ctrl+Shift+O", "Down", "Return")
    player.press("Don’t save")
    assert player.game == before


def test_a_failing_autosave_warns_at_once(player, data_folder):
    data_folder.write_text("a file where the folder should be")
    edited(player)
    assert "Autosave is failing" in player.sees


def test_a_damaged_save_offers_its_backup_and_is_left_alone(player, tmp_path):
    game, path = edited(player), tmp_path / "game.threeway"
    player.keys("Ctrl+S")
    player.choose_file(path)
    half = path.read_bytes()[: path.stat().st_size // 2]
    path.write_bytes(half)
    player.keys("Ctrl+W", "Ctrl+O")
    player.choose_file(path)
    assert "cut short" in player.sees
    player.press("Open the backup")
    assert (player.game, player.session.document.path, path.read_bytes()) == (game, None, half)


def test_a_bad_file_leaves_the_open_game_untouched(player, file):
    game = edited(player)
    player.keys("Ctrl+O")
    player.choose_file(file("player,name,x,y\nRed,A,nan,1"))
    assert "sheet.csv: line 2, column x" in player.sees
    player.press("OK")
    assert player.game is game


def test_a_fault_in_the_program_is_logged_and_told(player, data_folder):
    edited(player)
    report_fault(player.window, ValueError, ValueError("oops"), None)
    assert "Your game is unharmed" in player.sees
    assert "oops" in (data_folder / "faults.log").read_text()


def test_a_crashed_game_is_offered_until_it_is_restored_or_refused(launch):
    player = launch()
    edited(player)
    crash()
    player.window.recovery.offer_after_crash()
    player.keys("Ctrl+Return")
    player.press("Cancel")
    later = launch()
    assert "was not saved" in later.sees
    later.press("Forget it")
    assert "was not saved" not in launch().sees


def test_a_new_game_is_not_offered_as_crashed_before_its_first_edit(launch):
    player = launch()
    player.press("New game of The Battle")
    player.press("Done")
    assert player.session.document.unsaved
    assert "was not saved" not in launch().sees


def test_the_mark_of_a_failing_autosave_stays_until_it_works(player, data_folder):
    data_folder.write_text("a file where the folder should be")
    edited(player)
    player.drag((20, 10), (30, 10))
    assert "Autosave is failing" in player.sees
    data_folder.unlink()
    player.drag((30, 10), (40, 10))
    assert "Autosave is failing" not in player.sees
    assert load_state(states_in(player.session.document.autosave.folder)[0]) == player.session.journal


def test_a_second_window_asks_before_it_overwrites_the_first_ones_work(launch, tmp_path):
    first, path = launch(), tmp_path / "game.threeway"
    edited(first)
    first.save_and_reopen(path)
    second = launch()
    second.press("game.threeway")
    first.drag((20, 10), (30, 10))
    first.keys("Ctrl+S")
    second.settle()
    second.keys("Ctrl+S")
    assert "has been changed since" in second.sees
    second.press("Cancel")
    assert load_game(path) == backup_of(path) == first.session.journal
    second.keys("Ctrl+S")
    second.press("Save there anyway")
    assert load_game(path) == second.session.journal


@pytest.mark.parametrize(
    ("harm", "words"), [(Path.unlink, "has been deleted"), (lambda path: path.chmod(0o444), "is read-only")]
)
def test_saving_over_a_deleted_or_read_only_file_asks(player, tmp_path, harm, words):
    edited(player)
    player.save_and_reopen(tmp_path / "game.threeway")
    harm(tmp_path / "game.threeway")
    player.keys("Ctrl+S")
    assert words in player.sees
    player.press("Cancel")


def test_a_game_restored_after_a_crash_is_named_and_saves_to_its_own_file(launch, tmp_path):
    crashed = crash()
    crashed.save(tmp_path / "friday.threeway")
    crashed.play(Move(((1, 20, 20, 0),)))
    player = launch()
    assert "friday.threeway · The Battle of Three Armies" in player.sees
    player.keys("Ctrl+Return", "Ctrl+S")
    assert load_game(tmp_path / "friday.threeway") == crashed.journal
