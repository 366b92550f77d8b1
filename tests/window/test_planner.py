"""Planning and forecasts, in the window."""

from PySide6.QtWidgets import QProgressBar

from tests.benchmarks.crowds import three_lists
from tests.rules.test_forecast import battle
from tests.rules.test_runs import block, drafting, race
from tests.tables import play, table, unit
from tests.window.test_armies import paste
from threeway_board._rules import referee


def test_a_run_is_ranked_told_and_deployed_with_one_click(player):
    player.sit_down_to(
        race(block("Red", "Foot"), block("Red", "Horse", 15, 8), block("Red", "Few", 5), block("Blue", "B"))
    )
    player.press("Runs…")
    assert [line.split(" | ")[0] for line in player.lines("Runs")] == ["Horse", "Foot"]
    assert "1 unit too weak" in player.sees
    assert "Turn 1: ahead 0.5″, pick it up." in player.lines("The run")[0]
    assert player.lines("The run")[2].startswith("Blue’s B can charge on turn 1")
    home = player.lines("Runs")[0].split(" | ")[3]
    player.press("Deploy it there")
    assert player.lines("Runs")[0].split(" | ")[1:4] == ["where it stands", "turn 1", home]
    assert (len(player.game.on_board), referee.flagged(player.game)) == (15, {})
    assert not referee.public_view(player.game).on_board


def test_figures_that_a_list_lacks_are_asked_for_and_kept(player, tmp_path):
    player.sit_down_to(table("Red,A", scenario="treasures"))
    paste(player, "25 Levy - 200")
    player.press("Use this army")
    player.save_and_reopen(tmp_path / "levy.threeway")
    player.keys("S", 1, 2, "Ctrl+F")
    player.pick("Player", "Blue")
    assert player.lines("Runs")[0].split(" | ")[3] == "?"
    player.press("Give them")
    assert player.lines("Units")[-1] == "Levy | 4? | 0 | 0 | "
    for title, figure in (("Move (″)", 4), ("Strength", 3), ("Wounds", 1)):
        player.cell(1, title, figure)
    player.press("OK")
    assert player.lines("Runs")[0].split(" | ")[3] == "turn 5"
    assert not unit(player.game, "Levy").move_assumed


def test_the_best_pick_is_marked_and_enter_takes_it(player):
    player.sit_down_to(play(drafting(owners=(0, 1, None, 1, None, 2)), "Start"))
    player.press("Which sector?")
    assert "Best for Red: sector 5" in player.sees
    player.hover(36, 36)
    player.keys("Return")
    assert player.game.owners[4] == 0
    assert "Best for Violet: sector 3" in player.sees


def test_a_long_search_shows_its_progress_and_can_be_cancelled(player):
    player.sit_down_to(three_lists())
    player.waits_for_searches = False
    player.press("Which sector?")
    assert player.find("Searching the draft", QProgressBar).value() < 100
    player.press("Cancel")
    assert "The search was cancelled" in player.sees


def test_the_forecast_of_a_battle(player):
    player.sit_down_to(battle())
    player.press("Forecast…")
    assert player.lines("Warbands")[0].startswith("Red’s R | 6″ |  |  | 33% | 39% | 56% | 93% | 99%")
    assert "north 3, east 5, south 3, west 5" in player.sees
    player.pick("Chance of being", "on the table")
    assert player.lines("Warbands")[0].startswith("Red’s R | 6″ | 83% | 97%")


def test_might_and_the_best_point_are_told_on_the_roster_and_not_on_the_tv(player):
    player.sit_down_to(play(battle(), "Start", "Red", "Blue", "All have"))
    player.keys("R", 5)
    assert "choose your own edge: the ring 2 turns sooner" in player.sees
    assert "5 moves to the ring" in player.sees
    assert "ring" not in " ".join(referee.card(player.game).lines)
