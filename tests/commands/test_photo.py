import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.photographs import CORNERS, EDGE_MIDDLES, photograph, seen_at
from threeway_board._storage.photo_file import decode_shot

MARKS = {
    "table": [72, 48],
    "corners": [seen_at(*point) for point in CORNERS],
    "edge_points": [seen_at(*point) for point in EDGE_MIDDLES],
    "pairs": [[seen_at(10, 10), seen_at(19, 10)]],
}


def encoded(image, kind, **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_distance_is_read_from_a_photo(answer, file, kind):
    (found,) = answer("photo", file(encoded(photograph(), kind), "p"), "--marks", file(json.dumps(MARKS), "m"))[
        "distances"
    ]
    assert abs(found["distance"] - 9) < 0.02 < found["uncertainty"] < 0.3


@pytest.mark.parametrize(("orientation", "stored_as"), [(2, 0), (3, 3), (4, 1), (5, 5), (6, 2), (7, 6), (8, 4)])
def test_every_exif_rotation_is_turned_upright(orientation, stored_as):
    upright, exif = Image.new("RGB", (160, 120), "green"), Image.Exif()
    upright.paste("red", (0, 0, 40, 40))
    exif[274] = orientation
    pixels = decode_shot(encoded(upright.transpose(Image.Transpose(stored_as)), "JPEG", exif=exif)).pixels
    assert (pixels.shape, pixels[5, 5, 0] > 200) == ((120, 160, 3), True)


def test_a_sideways_heic_is_turned_upright():
    pixels = decode_shot((Path(__file__).parent.parent / "samples/sideways.heic").read_bytes()).pixels
    assert (pixels.shape, pixels[5, 5, 0] > 200) == ((120, 160, 3), True)


def test_bad_pictures_and_marks_name_the_file_and_cause(refusal, file):
    jpeg, marks = encoded(photograph(), "JPEG"), file(json.dumps(MARKS), "m.json")
    assert "p: not a JPEG" in refusal("photo", file("words", "p"), "--marks", marks)
    assert "cut short" in refusal("photo", file(jpeg[:5000], "p"), "--marks", marks)
    assert "210 megapixels" in refusal(
        "photo", file(encoded(Image.new("1", (21_001, 10_000)), "PNG"), "p"), "--marks", marks
    )
    for change, cause in [
        ({"table": [0, 4]}, "width"),
        ({"corners": "x"}, "$.corners"),
        ({"pairs": [[[1, 1], [-9, 1]]]}, "pairs[0]"),
    ]:
        assert cause in refusal("photo", file(jpeg, "p"), "--marks", file(json.dumps(MARKS | change), "m.json"))


def test_the_window_starts_without_the_imaging_libraries():
    script = "import sys, threeway_board._ui.app; print({'cv2', 'PIL', 'openpyxl'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
