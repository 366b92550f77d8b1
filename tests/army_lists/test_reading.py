import pytest

from tests.army_lists.exports import EXPORTS, OWB_SIMPLE, TYPED, saved
from threeway_board._model.army_list import Profile
from threeway_board._model.spelling import parse_base
from threeway_board._storage.army_lists.reading import read_army_list


def profiles(data):
    return {troop.name: troop.profile for unit in read_army_list(data).units for troop in unit.troops}


@pytest.mark.parametrize("name", EXPORTS)
def test_each_format_gives_its_points_models_and_leader(answer, file, name):
    found = answer("army", file(saved(name), "no-telling-from-the-name"))
    _, points, models, leader = EXPORTS[name]
    assert (found["points"], [unit["models"] for unit in found["units"]], found["leader"]) == (points, models, leader)
    assert (found["models"], found["unread"]) == (sum(models), [])


@pytest.mark.parametrize("name", [name for name in EXPORTS if "rosz" not in name])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_encodings_and_line_ends_read_the_same(name, encoding):
    resaved = saved(name).decode().replace("\n", "\r\n").encode(encoding)
    assert read_army_list(resaved) == read_army_list(saved(name))


@pytest.mark.parametrize(
    ("export", "troop", "profile"),
    [
        ("mesbg 2024", "Eel Thrower", Profile(might=1, wounds=2)),
        ("middle-earth rosz", "Reeve", Profile(move=10, might=3)),
        ("middle-earth rosz", "Reed Cutter", Profile(move=5)),
        ("owb regular", "Odo", Profile(move=9, strength=5, wounds=4, leadership=9)),
        ("old world json", "Odo", Profile(parse_base("60x100"), move=6, strength=7, wounds=7)),
        ("old world json", "Peasant", Profile(move=4, strength=3, wounds=1)),
        ("eighth", "Stag Rider", Profile(move=9, strength=4, wounds=1)),
        ("eighth", "Bog Beast", Profile(strength=5, wounds=5)),
        ("old roster", "Peasant", Profile(strength=3, wounds=1)),
        ("typed", "Reeve", Profile(parse_base("40"), might=2)),
        ("typed", "Reed Cutters", Profile(move=5.5)),
    ],
)
def test_figures_are_taken_where_the_export_has_them_and_never_guessed(export, troop, profile):
    assert profiles(saved(export))[troop] == profile


@pytest.mark.parametrize(
    "typed", [TYPED.upper(), TYPED.replace(", ", "\t"), TYPED.replace("\n", "\n\n"), TYPED.replace(" ", "  ")]
)
def test_a_typed_list_reads_the_same_however_it_is_typed(typed):
    assert list(profiles(typed.encode()).values()) == list(profiles(TYPED.encode()).values())


@pytest.mark.parametrize(
    "line",
    [
        "20 Spears, 25 x 50, M6.5, S4 W2",
        "Spears x20 (25x50mm, move 6 1/2, strength 4, 2 wounds)",
        '20;Spears;25×50;6,5";S4;W2',
    ],
)
def test_a_typed_regiment(line):
    assert profiles(line.encode()) == {"Spears": Profile(parse_base("25x50"), 6.5, strength=4, wounds=2)}


def test_nothing_is_dropped_silently():
    army = read_army_list(b"12 Warriors, shields\nwho is bringing the dice?\nHeron")
    assert army.unread == ('line 1: "shields"', 'line 2: "who is bringing the dice?"')
    assert 'line 3: "Heron" has no number, so it is taken as one model.' in army.notes
    assert "3x Hound may be weapons or more models" in read_army_list(saved("owb regular")).notes[0]


def test_a_total_that_differs_from_the_files_own_is_pointed_out():
    army = read_army_list(OWB_SIMPLE.replace("257", "300").encode())
    assert army.unread == ("the file’s total is 300 points, but its units add up to 257",)


@pytest.mark.parametrize("wrapping", ["```json\n%s\n```", "// my list\n%s"])
def test_json_copied_from_a_chat_is_still_json(wrapping):
    assert read_army_list(wrapping.encode() % saved("mesbg 2024")) == read_army_list(saved("mesbg 2024"))
