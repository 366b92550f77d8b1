import pytest

ANY = ["north", "east", "south", "west"]


@pytest.mark.parametrize(
    ("roll", "edges", "choosers"),
    [
        (1, [], [None] * 3),
        (2, ANY, "BCA"),
        (3, ANY, "CAB"),
        (4, ["north", "south"], "ABC"),
        (5, ["east", "west"], "ABC"),
        (6, ANY, "ABC"),
    ],
)
def test_the_chart_names_the_edges_and_the_chooser(answer, roll, edges, choosers):
    for owner, chooser in zip("ABC", choosers, strict=True):
        found = answer("arrival", "--roll", roll, "--order", "A,B,C", "--player", owner)
        assert found == {"arrives": roll > 1, "edges": edges, "chooser": chooser}


@pytest.mark.parametrize(
    ("roll", "at", "north", "legal", "nearest", "why"),
    [
        (4, "6,0", "top", True, [6, 0], "legal"),
        (4, "66,48", "top", True, [66, 48], "legal"),
        (5, "72,42", "top", True, [72, 42], "legal"),
        (4, "5.999,0", "top", False, [6, 0], "5.999″ from the north-west corner"),
        (4, "0,20", "top", False, [6, 0], "west edge"),
        (4, "0,20", "left", True, [0, 20], "legal"),
        (6, "30,2", "top", False, [30, 0], "not on a table edge"),
        (1, "30,0", "top", False, None, "does not arrive"),
    ],
)
def test_a_point_is_judged_and_told_why(answer, roll, at, north, legal, nearest, why):
    found = answer("arrival", "--roll", roll, "--at", at, "--north", north)
    assert (found["legal"], found["nearest"]) == (legal, nearest)
    assert why in found["reason"]


@pytest.mark.parametrize(
    "arguments",
    [
        "--roll 7",
        "--roll x",
        "",
        "--roll 2 --order A,B --player A",
        "--roll 2 --order A,A,B --player A",
        "--roll 2 --order A,B,C --player D",
        "--roll 2 --order A,B,C",
        "--roll 2 --at 5",
        "--roll 2 --north up",
    ],
)
def test_bad_arguments_name_the_option(refusal, arguments):
    assert "--" in refusal("arrival", *arguments.split())
