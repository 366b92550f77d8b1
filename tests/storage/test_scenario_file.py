import pytest

from threeway_board._model.errors import BadInput
from threeway_board._storage.scenario_file import load_scenario, parse_scenario


def test_a_club_file_changes_only_what_it_names(answer, file):
    club = file(
        'rules = "three-armies"\n[table]\nwidth = 48\n[battle]\nobjective_range = 3\npoints_for_any = 5', "club.toml"
    )
    red, blue = answer("score", file("player,name,x,y\nRed,A,26,24\nBlue,B,29,24"), "--scenario", club)["players"]
    assert (red["total"], blue["total"]) == (15, 0)


def test_keys_and_values_read_however_they_are_spelt(file):
    text = 'Rules = "Three Armies"\r\n[Battle]\r\n"Objective Range" = "6 1/2 in"\r\n[House-Rules]\r\nMight = "Up Only"'
    scenario = load_scenario(str(file(text.encode("utf-16"), "club.toml")))
    assert (scenario.figures["battle"]["objective_range"], scenario.house_rules["might"]) == (6.5, "up-only")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[battle]\nobjective_rnage = 3", "battle.objective_rnage: unknown key; did you mean objective_range"),
        ("[battle]\nobjective_range = -1", "battle.objective_range"),
        ("[battle]\nobjective_range = nan", "battle.objective_range"),
        ("[table]\nwidth = 5", "table: a table's sides"),
        ("[house_rules]\nmight = 'sideways'", "house_rules.might"),
        ("[arrivals]\nchart = []", "arrivals.chart"),
        ("table = 3", "table: must be a section"),
        ("format = 2", "format"),
        ("[table", "not a scenario file"),
        ("a = " + "[" * 5000, "not a scenario file"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_names_the_key(text, message):
    with pytest.raises(BadInput, match=message):
        parse_scenario(f'rules = "three-armies"\n{text}')
