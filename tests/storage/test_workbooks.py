import io
import zipfile

import openpyxl
import pytest

from threeway_board import main
from threeway_board._storage.scenario_file import load_scenario
from threeway_board._storage.sheet import read_sheet

ROWS = [
    ["player", "name", "unit", "killed_by"],
    ["Red", "Reeve", "Band"],
    ["Red", "Cutter", "Band"],
    ["Blue", "Eel", "Pack"],
]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(rows=ROWS, merge=None, member=SHEET, old=b"", new=b""):
    book, saved, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    if merge:
        book.active.merge_cells(merge)
    book.save(saved)
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            assert name != member or old in source.read(name)
            target.writestr(name, source.read(name).replace(old, new, 1) if name == member else source.read(name))
    return changed.getvalue()


def read(data):
    return read_sheet(data, load_scenario("three-armies"))


def test_a_formula_whose_result_is_blank_is_blank():
    blank = b'<c r="D2" t="str"><f>IF(E2="","",E2)</f><v></v></c></row><row r="3"'
    assert read(workbook(old=b'</row><row r="3"', new=blank)) == read(workbook())


@pytest.mark.parametrize("cells", ["C2:C3", "A2:A3"])
def test_a_merged_cell_holds_for_all_its_rows(cells):
    assert read(workbook(merge=cells)) == read(workbook())


@pytest.mark.parametrize(
    "total", [["Total", 3], ["TOTAL:"], ["Red total", "=COUNTA(B2:B3)"], [None, "Total"], ["Grand Total", "3 models"]]
)
def test_a_total_row_is_skipped_with_a_note(total, file, capsys):
    assert main(["score", str(file(workbook([*ROWS, total]), "army.xlsx"))]) == 0
    printed = capsys.readouterr()
    assert printed.out.split() == ["Red:", "0", "Blue:", "0"]
    assert "army.xlsx: line 5 is a total, not a model, and is skipped" in printed.err


def test_a_player_may_still_be_called_total():
    assert read(b"player,name\nTotal,Reeve\nRed,Total Brute").players == ("Total", "Red")


@pytest.mark.parametrize(
    ("member", "old", "filler", "limit"),
    [
        (SHEET, b"</row>", b"<c/>" * 500_000, "400,000 cells"),
        (SHEET, b"</sheetData>", b"<row/>" * 500_000, "400,000 cells"),
        ("xl/styles.xml", b"</cellXfs>", b"<xf/>" * 60_000, "50,000 styles"),
        ("xl/workbook.xml", b"</sheets>", b'<sheet name="a" sheetId="1" r:id="rId1"/>' * 60, "50 tabs"),
    ],
    ids=["cells", "rows", "styles", "tabs"],
)
def test_a_small_workbook_of_many_parts_is_refused_by_a_named_limit(refusal, file, member, old, filler, limit):
    data = workbook(member=member, old=old, new=filler + old)
    assert len(data) < 20_000
    assert limit in refusal("score", file(data, "big.xlsx"))


def test_a_scenario_file_with_a_very_deep_key_is_refused_by_a_named_limit(refusal, file):
    deep = file('rules = "treasures"\n' + "a." * 50_000 + "a = 1", "deep.toml")
    assert "line 2: its keys are nested too deeply: past the limit of 2,000 dots" in refusal(
        "score", file("player,name\nRed,A"), "--scenario", deep
    )
