from attrs import evolve

from tests.tables import table
from threeway_board._document.document import Document
from threeway_board._model.placing import move
from threeway_board._model.progress import Dice
from threeway_board._storage.saved_game import load_game
from threeway_board._ui.app import report_fault

GAME = evolve(table("Red,A,25,10,10"), dice=Dice(seed=1))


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
    assert load_game(tmp_path / "friday.threeway") == game
    later = launch()
    later.press("friday.threeway")
    assert later.game == game


def test_a_crashed_game_is_offered_but_one_still_open_is_not(launch):
    edited(launch())
    assert "was not saved" not in launch().sees
    crashed = Document(GAME)
    crashed.commit("Move", move(GAME, [1], 5, 5))
    player = launch()
    player.keys("Ctrl+Return")
    assert player.game == crashed.game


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
