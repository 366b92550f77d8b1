"""Start the application."""

import contextlib
import gc
import json
import os
import sys
import traceback
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication

from threeway_board._document.backups import backup_of
from threeway_board._model.errors import BadInput
from threeway_board._storage.locations import data_folder
from threeway_board._storage.opening import open_game
from threeway_board._storage.scenario_file import load_scenario
from threeway_board._ui.style import apply_theme
from threeway_board._ui.window import USUAL_SIZE, Window


def report_fault(window: Window, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Qt swallows an exception in a slot and carries on, so the player must be told."""
    details = "".join(traceback.format_exception(kind, error, trace))
    print(details, file=sys.stderr)
    log = data_folder() / "faults.log"
    with contextlib.suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8") as file:
            file.write(details)
    window.session.say(f"That did not work ({kind.__name__}). Your game is unharmed. Details are in {log}")


def _has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def run_window(file: Path | None, scenario_name: str, phones: tuple[str | None, int] | None = None) -> int:
    scenario = load_scenario(scenario_name)
    try:
        opened = open_game(file, scenario) if file else None
    except BadInput:
        # With a backup to offer, the window can do better than an error.
        if phones or not (file and backup_of(file) and _has_display()):
            raise
        opened = None
    if not _has_display():
        raise BadInput("there is no display to open the window on; --help lists the commands that need none")
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    app.setApplicationName("Threeway Board")
    app.setDesktopFileName("threeway-board")
    apply_theme(app)
    window = Window(scenario)
    sys.excepthook = partial(report_fault, window)
    if opened:
        window.filing.begin(opened)
    elif file:
        window.filing.open(file)
    if phones:
        window.hosting.start(*phones)
        *players, watch = window.hosting.urls
        print(
            json.dumps({"players": dict(zip(window.session.game.players, players, strict=True)), "watch": watch}),
            flush=True,
        )
    if window.size() == USUAL_SIZE:
        window.show()
    else:  # on a small screen the title bar would push the bottom of the window out of sight
        window.showMaximized()
    window.recovery.offer_after_crash()
    gc.freeze()
    gc.enable()
    return app.exec()
