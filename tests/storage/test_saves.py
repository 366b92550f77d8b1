import json
import os
import signal
import subprocess
import sys

import pytest

from threeway_board._document.autosave import backup_of, states_in, unsaved_games
from threeway_board._document.document import Document
from threeway_board._model.errors import BadInput
from threeway_board._model.muster import delete
from threeway_board._model.placing import move
from threeway_board._model.scenario import Rules
from threeway_board._storage.presets import example
from threeway_board._storage.saved_game import decode_game, encode_game, load_game, save_game

GAME = example(Rules.THREE_ARMIES)
SAVE = encode_game(GAME)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SAVE[: len(SAVE) // 2], "cut short"),
        (SAVE[:9], "cut short"),
        (SAVE.replace(b'"version":1', b'"version":99'), "newer"),
        (SAVE.replace(b'"x":34.0', b'"x":NaN'), "damaged"),
        (SAVE.replace(b'"x":34.0', b'"x":"far"'), "$.game.models[0].place.x"),
        (SAVE.replace(b'"killer":1', b'"killer":7'), "loss.killer"),
        (SAVE.replace(b'"id":2,', b'"id":1,'), "an id is used twice"),
        (SAVE.replace(b'"game":', b'"extra":' + b"[" * 50_000), "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_newer_save_is_explained_and_never_overwritten(refusal, file, data, cause):
    path = file(data, "game.threeway")
    message = refusal("score", path)
    assert "game.threeway" in message
    assert cause in message
    assert "not overwritten" in refusal("convert", file("player,name\nRed,A"), "-o", path)
    assert path.read_bytes() == data


def test_a_save_that_has_been_through_an_editor_still_opens():
    assert decode_game(json.dumps(json.loads(SAVE), indent=2, sort_keys=True).encode("utf-16")) == GAME


def test_a_failed_write_leaves_the_old_save_whole(tmp_path, monkeypatch):
    path = tmp_path / "game.threeway"
    save_game(GAME, path)

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(BadInput, match="No space left"):
        save_game(move(GAME, [1], 1, 1), path)
    assert list(tmp_path.iterdir()) == [path]
    assert load_game(path) == GAME


def test_autosaves_keep_states_from_before_an_accident():
    document = Document(GAME)
    document.commit("Delete", delete(GAME, [model.id for model in GAME.models[1:41]]))
    for _ in range(200):
        document.commit("Nudge", move(document.game, [1], 0.1, 0))
    document.close()
    states = states_in(document.autosave.folder)
    assert len(states) < 40
    assert (load_game(states[0].path), load_game(states[-1].path)) == (document.game, GAME)


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_a_killed_program_loses_no_edit():
    script = """
import os, signal
from tests.storage.test_saves import GAME, Document, move
document = Document(GAME)
for _ in range(30):
    document.commit("Move", move(document.game, [1], 1, 0))
os.kill(os.getpid(), signal.SIGKILL)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    (folder,) = unsaved_games()
    assert load_game(states_in(folder)[0].path).model(1).place.x == GAME.model(1).place.x + 30


def test_saving_keeps_a_backup(tmp_path):
    Document(GAME).save(tmp_path / "game.threeway")
    assert backup_of(tmp_path / "game.threeway") == GAME
