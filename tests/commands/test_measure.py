"""Distances that other tabletop tools have got wrong, each with its right answer."""

import math

import pytest

from threeway_board import main

HEADER = "player,name,base,x,y,facing,uncertainty\n"


@pytest.mark.parametrize(
    ("row", "to", "distance", "verdict"),
    [
        ("25,16.9,10,0", "B", 5.9157, "in"),
        ("oval 105x70,43.7,24,0", "objective", 5.6331, "in"),
        ("oval 105x70,43.7,24,45", "objective", 5.9738, "in"),
        ("oval 105x70,43.7,24,90", "objective", 6.3220, "out"),
        ("125x100,45,24,0", "objective", 6.5394, "out"),
        ("125x100,45,24,30", "objective", 5.9039, "in"),
        ("125x100,18,14,30", "10,10", 6.4676, "out"),
        ("125x100,18,14,330", "10,10", 6.0242, "out"),
        ("60,43,24,0", "objective", 5.8189, "in"),
        ("25,42.479312,24.318308,0", "objective", 5.9950, "in"),
        ("25,42.8,24,0", "objective", 6.3079, "out"),
        ("25,30,24,0", "treasure-1", 5.0157, "in"),
        ("25,30,7,0", "North", 6.5079, "out"),
        ("25,5,5,0", "-1,5", 5.5079, "in"),
    ],
)
def test_distances_run_between_the_nearest_points_of_true_shapes(answer, file, row, to, distance, verdict):
    found = answer("measure", file(f"{HEADER}Red,A,{row}\nBlue,B,25,10,10"), "A", to, "--within", 6)
    assert (found["distance"], found["verdict"]) == (pytest.approx(distance, abs=1e-4), verdict)
    assert math.dist(found["from"], found["to"]) == pytest.approx(found["distance"])


@pytest.mark.parametrize("x", [10.9, 10])
def test_overlapping_bases_are_at_zero_and_say_so(answer, file, x):
    found = answer("measure", file(f"{HEADER}Red,A,25,10,10\nBlue,B,25,{x},10"), "A", "B")
    assert (found["distance"], found["overlap"]) == (0, True)


@pytest.mark.parametrize("base", ["25", "25x25"])
def test_base_contact_is_not_overlap(answer, file, base):
    found = answer("measure", file(f"{HEADER}Red,A,{base},10,10\nBlue,B,{base},{10 + 25 / 25.4},10"), "A", "B")
    assert (found["distance"], found["overlap"]) == (0, False)


def test_360_bases_at_exactly_six_inches_are_in_before_and_after_saving(answer, file, tmp_path):
    reach = 6 + 12.5 / 25.4
    rows = (f"Red,M,25,{36 + reach * math.cos(a)},{24 + reach * math.sin(a)}" for a in map(math.radians, range(360)))
    sheet, save, again = file(HEADER + "\n".join(rows)), tmp_path / "game.json", tmp_path / "again.csv"
    answer("convert", sheet, "-o", save)
    answer("convert", save, "-o", again)
    assert [len(answer("score", path)["players"][0]["in_range"]) for path in (sheet, save, again)] == [360] * 3


def test_a_narrow_out_is_shown_with_enough_digits_to_see_why(file, capsys):
    main(["measure", str(file(f"{HEADER}Red,A,25,42.4961,24")), "A", "objective", "--within", "6"])
    assert capsys.readouterr().out.endswith("6.004″\nOut of 6″ by 0.004″\n")


def test_both_ends_uncertainties_add_up(answer, file):
    found = answer("measure", file(f"{HEADER}Red,A,25,10,10,0,0.05\nBlue,B,25,16.9,10,0,0.05"), "A", "B", "--within", 6)
    assert (found["uncertainty"], found["verdict"]) == (0.1, "too-close")


def test_a_shared_name_needs_its_player(answer, refusal, file):
    sheet = file(f"{HEADER}Red,Captain,25,10,10\nBlue,Captain,25,20,10\nBlue,Late,25")
    assert "Red/Captain or Blue/Captain" in refusal("measure", sheet, "Captain", "west")
    assert answer("measure", sheet, "blue/captain", "west")["to"] == [0, 10]
    assert "Late is not on the table" in refusal("measure", sheet, "Late", "west")
    assert 'sheet.csv: nothing is called "Ghost"' in refusal("measure", sheet, "Ghost", "west")
    assert "--within" in refusal("measure", sheet, "east", "west", "--within", "nan")
