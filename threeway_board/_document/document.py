"""The open game. Undo is a list of whole games, which share nearly all their parts."""

from pathlib import Path
from typing import NamedTuple

from threeway_board._document.autosave import Autosave, keep_backup
from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._storage.line_ups import remember_line_up
from threeway_board._storage.preferences import note_recent
from threeway_board._storage.saved_game import save_game


class _Step(NamedTuple):
    edit: str
    game: Game


class Document:
    def __init__(self, game: Game, path: Path | None = None, *, unsaved: bool = False) -> None:
        self.path = path
        self.autosave = Autosave()
        self.autosave_problem: str | None = None
        self._done = [_Step("Opened", game)]
        self._undone: list[_Step] = []
        self._saved = None if unsaved else game
        self._opening_recorded = False
        if path:
            self._remember(path)
        if unsaved:
            self._record("Opened")

    @property
    def game(self) -> Game:
        return self._done[-1].game

    @property
    def unsaved(self) -> bool:
        return self.game is not self._saved

    @property
    def to_undo(self) -> str | None:
        return self._done[-1].edit if len(self._done) > 1 else None

    @property
    def to_redo(self) -> str | None:
        return self._undone[-1].edit if self._undone else None

    def commit(self, edit: str, game: Game) -> None:
        if game != self.game:
            if game.turn == 1 and self.game.turn == 0:
                remember_line_up(game)
            self._done.append(_Step(edit, game))
            self._undone.clear()
            self._record(edit)

    def undo(self) -> None:
        if edit := self.to_undo:
            self._undone.append(self._done.pop())
            self._record(f"Undo {edit}")

    def redo(self) -> None:
        if edit := self.to_redo:
            self._done.append(self._undone.pop())
            self._record(f"Redo {edit}")

    def save(self, path: Path) -> None:
        save_game(self.game, path)
        self.path, self._saved = path, self.game
        self.autosave.mark_unsaved(False)
        self._remember(path)

    def close(self) -> None:
        self.autosave.mark_unsaved(False)

    def _remember(self, path: Path) -> None:
        keep_backup(self.game, path)
        note_recent(path)

    def _record(self, edit: str) -> None:
        try:
            # Left until the first edit, so that merely looking at games does not crowd out autosaves.
            if not self._opening_recorded and len(self._done) > 1:
                self.autosave.record(self._done[0].game, self._done[0].edit)
            self._opening_recorded = True
            self.autosave.record(self.game, edit)
        except BadInput as error:
            self.autosave_problem = str(error)
        else:
            self.autosave_problem = None
            self.autosave.mark_unsaved(self.unsaved)
