"""One sample for each version of each format. They stand for players' files: never regenerate them."""

import json
from pathlib import Path

import pytest

from threeway_board._rules.history import game_after
from threeway_board._rules.referee import flagged, prompt, scores
from threeway_board._storage.opening import open_game
from threeway_board._storage.saved_game import VERSION, encode_game, load_game
from threeway_board._storage.scenario_file import load_scenario

SAMPLES = Path(__file__).parent.parent / "samples"


def totals(game):
    return [score.total for score in scores(game)]


@pytest.mark.parametrize("name", ["battle", "race"])
def test_todays_format_is_written_with_exactly_the_samples_keys(name):
    """Fails when a field of the model is added, renamed or removed without a new version."""
    sample = SAMPLES / f"{name}-{VERSION}.threeway"
    game = load_game(sample)
    assert flagged(game) == {}  # which also fills the caches that must not be saved
    assert json.loads(encode_game(game)) == json.loads(sample.read_bytes())


def test_a_version_1_battle_opens_whole_in_the_middle_of_an_arrival():
    game = load_game(SAMPLES / "battle-1.threeway")
    assert (prompt(game).title, prompt(game).die) == ("Red chooses a point", 4)
    assert totals(game) == totals(game_after(game, game.finished[0])) == [14, 13, 0]
    assert (game.terrain[0].name, game.rulings[0].agreed_in, game.photo.jpeg[:2]) == ("Ruin", False, b"\xff\xd8")


def test_a_version_1_race_opens_whole():
    game = load_game(SAMPLES / "race-1.threeway")
    assert (prompt(game).title, totals(game)) == ("Red wins", [150, 0, 25])
    assert (game.unit(game.race.treasures[0].carrier).name, game.race.plans[0].name) == ("Spears", "Rush")


def test_a_version_1_sheet_opens_whole():
    game = open_game(SAMPLES / "sheet-1.csv", load_scenario("treasures")).game
    assert [(unit.name, len(game.survivors(unit.id)), unit.points) for unit in game.units] == [
        ("Spears", 15, 301),
        ("Lord", 1, 150),
        ("Ogres", 4, 300),
        ("Dwarves", 10, 100),
    ]


def test_a_version_1_scenario_opens_whole():
    club = load_scenario(str(SAMPLES / "club-1.toml"))
    assert (club.name, club.battle.objective_range, club.house_rules.tie_for_most) == ("Thursday club", 8, "all")
