"""Whatever is dropped, pasted or opened goes to the right place by what it holds."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage

from threeway_board._model.army_list import ArmyList
from threeway_board._model.errors import BadInput
from threeway_board._model.scenario import Rules
from threeway_board._storage.opening import FileKind, kind_of
from threeway_board._storage.scenario_file import built_in, load_scenario
from threeway_board._ui.dialogs.form import tell

if TYPE_CHECKING:
    from threeway_board._ui.window import Window


def dropped_file(mime: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()), None)


def take_file(window: "Window", path: Path) -> None:
    try:
        match kind_of(path):
            case FileKind.GAME:
                window.filing.open(path)
            case FileKind.SCENARIO:
                window.new_game(load_scenario(str(path)))
            case FileKind.PHOTO:
                _take_photo(window, path)
            case FileKind.ARMY_LIST:
                from threeway_board._storage.army_lists.reading import load_army_list

                _take_army(window, load_army_list(path))
    except BadInput as error:
        tell(window, str(error))


def take_mime(window: "Window", mime: QMimeData) -> None:
    if path := dropped_file(mime):
        take_file(window, path)
        return
    if mime.hasImage():
        _take_photo(window, QImage(mime.imageData()))
        return
    from threeway_board._ui.dialogs.armies import pasted_army

    try:
        _take_army(window, pasted_army(mime.text()))
    except BadInput as error:
        tell(window, str(error))


def _take_photo(window: "Window", source: Path | QImage) -> None:
    if window.in_game:
        window.screen_of_game.open_photo(source)
    else:
        tell(window, "Start or open a game first; the photograph then goes under its board.")


def _take_army(window: "Window", army: ArmyList) -> None:
    from threeway_board._ui.dialogs.armies import bring_army

    if window.in_game:
        bring_army(window, window.session, army)
    else:
        warhammer = any(word in army.source for word in ("Old World", "Warhammer", "Recruit or BattleScribe text"))
        window.new_game(built_in(Rules.TREASURES if warhammer else Rules.THREE_ARMIES)).review(army)
