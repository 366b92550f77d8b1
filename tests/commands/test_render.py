import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QImage

from threeway_board._pictures import theme

SHEET = "player,name,base,x,y,unit\nRed,Giant,200,18,12,<b>&</b>\n"


@pytest.mark.parametrize(("suffix", "opening"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_render_needs_no_display(file, tmp_path, suffix, opening):
    bare = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}
    out = tmp_path / f"board.{suffix}"
    subprocess.run([sys.executable, "-m", "threeway_board", "render", file(SHEET), "-o", out], env=bare, check=True)
    assert out.read_bytes().startswith(opening)


def test_a_model_is_drawn_where_it_stands(answer, file, tmp_path):
    answer("render", file(SHEET), "-o", tmp_path / "board.png")
    image = QImage(str(tmp_path / "board.png"))
    assert image.pixelColor(image.width() // 2 - 15 * 30, image.height() // 2 - 12 * 30) == theme.PLAYERS[0]


def test_an_unknown_kind_of_picture_or_a_missing_folder_is_refused(refusal, file, tmp_path):
    assert ".png, .svg or .pdf" in refusal("render", file(SHEET), "-o", tmp_path / "board.gif")
    assert "cannot be written" in refusal("render", file(SHEET), "-o", tmp_path / "nowhere" / "board.png")
