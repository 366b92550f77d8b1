"""Opening, saving and closing games without losing one."""

import random
from collections.abc import Callable
from pathlib import Path

from attrs import evolve
from PySide6.QtWidgets import QWidget

from threeway_board._document.autosave import backup_of
from threeway_board._document.document import Document
from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.muster import seat_three
from threeway_board._model.progress import Dice
from threeway_board._storage.opening import open_game
from threeway_board._storage.saved_game import SUFFIX
from threeway_board._ui.dialogs.form import ask, choose_file, tell
from threeway_board._ui.session import Session

_SAVES = f"Saved game (*{SUFFIX})"


class Filing:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent, self._session = parent, session

    def leave(self, then: Callable[[], object]) -> None:
        """Carry on once nothing unsaved would be lost."""
        if self._session.document.unsaved:
            answers = {"Save": lambda: self.save(then), "Don’t save": then}
            ask(self._parent, "This game has changes that are not saved.", answers)
        else:
            then()

    def begin(self, game: Game, path: Path | None = None, *, unsaved: bool = False) -> None:
        game = seat_three(game if game.dice.seed else evolve(game, dice=Dice(random.randrange(1, 2**31))))
        self.leave(lambda: self._session.open(Document(game, path, unsaved=unsaved)))

    def open(self, path: Path) -> None:
        """A sheet opens in the scenario on screen."""
        try:
            opened = open_game(path, self._session.game.scenario)
        except BadInput as error:
            self._refuse(path, error)
        else:
            self.begin(*opened)

    def _refuse(self, path: Path, error: BadInput) -> None:
        if backup := backup_of(path):
            text = f"{error}\n\nThe file has been left as it is. There is a backup from when it was last used here."
            ask(self._parent, text, {"Open the backup": lambda: self.begin(backup, unsaved=True)})
        else:
            tell(self._parent, str(error))

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if (path := self._session.document.path) is None:
            self.save_as(then)
            return
        try:
            self._write(path, then)
        except BadInput as error:
            ask(self._parent, str(error), {"Save as…": lambda: self.save_as(then)})

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        suggestion = self._session.document.path or Path.home() / f"game{SUFFIX}"
        choose_file(self._parent, "Save game", [_SAVES], lambda path: self._write(path, then), suggestion)

    def _write(self, path: Path, then: Callable[[], object]) -> None:
        if path.suffix.lower() == ".csv":
            raise BadInput(f"{path}: a model sheet cannot hold a whole game. Use File > Export for one.")
        self._session.document.save(path)
        self._session.show()
        then()
