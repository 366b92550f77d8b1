"""What every part of the window shares: the document, the selection, and how the board is shown."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from attrs import evolve
from PySide6.QtCore import QObject, QTimer, Signal

from threeway_board._document.document import Document
from threeway_board._journal.journal import Journal
from threeway_board._model.army import Model, Unit
from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.words import Units
from threeway_board._pictures.picture import Picture
from threeway_board._rules.action import Action
from threeway_board._rules.moving import with_their_blocks
from threeway_board._rules.objection import Objection
from threeway_board._rules.ruleset import Ruleset, ruleset_of

_NUMBER_LASTS_MS = 6000  # so that a stray digit does not multiply a loss minutes later


class Session(QObject):
    changed = Signal()  # the game, the selection or a view setting
    redrawn = Signal()  # any of those, or just a preview
    edited = Signal()  # the game alone
    opened = Signal()
    wanted = Signal(object)  # an Errand, for the screen to run
    notice = Signal(str, object)  # words, and what each button does; as a dict, Qt would sort the buttons

    def __init__(self, document: Document, units: Units) -> None:
        super().__init__()
        self.document = document
        self.picture = Picture.of(document.game, units)
        self.on_roster = False
        self.number: int | None = None  # typed ahead of the button that it counts for
        self._pointed_at = 0
        self._forgetting = QTimer(self, singleShot=True, interval=_NUMBER_LASTS_MS)
        self._forgetting.timeout.connect(lambda: self.number is None or self.type_digit(None))

    @property
    def game(self) -> Game:
        """As last committed. `picture.game` may be a preview."""
        return self.document.game

    @property
    def journal(self) -> Journal:
        return self.document.journal

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.game)

    @property
    def units(self) -> Units:
        return self.picture.units

    @property
    def selection(self) -> frozenset[int]:
        return self.picture.selection

    @property
    def selected(self) -> list[Model]:
        return [self.game.model(model_id) for model_id in sorted(self.selection)]

    @property
    def selected_unit(self) -> Unit | None:
        """That of the model that was clicked, or else of the first selected. A character is not its block."""
        if not self.selection:
            return None
        model_id = self._pointed_at if self._pointed_at in self.selection else min(self.selection)
        return self.game.unit(self.game.model(model_id).unit)

    def open(self, document: Document) -> None:
        self.document.close()
        self.document = document
        self.picture, self.number = Picture.of(document.game, self.units), None
        self.on_roster = document.game.precision.real_table and not document.game.on_board
        self.edited.emit()
        self.opened.emit()
        self.show()

    def commit(self, action: Action, anyway: bool = False) -> bool:
        """Play an action, or offer the override if a rule objects. BadInput is the caller's."""
        try:
            self.document.play(action, anyway)
        except Objection as objection:
            self.preview(self.game)
            self.notice.emit(str(objection), {"Do it anyway": partial(self.commit, action, True)})
            return False
        self._after_edit()
        return True

    def adopt(self, corrected: Journal) -> None:
        self.document.adopt(corrected)
        self._after_edit()

    def adopt_from_afar(self, journal: Journal | None) -> None:
        """From a phone; None is its undo. A number typed ahead at the window stays typed."""
        if journal:
            self.document.adopt(journal)
        else:
            self.document.undo()
        self._after_edit(self.number)

    def apply(self, action: Action | Callable[[], Action]) -> bool:
        """`commit`, for callers with nowhere of their own to show bad input, even in making the action."""
        try:
            return self.commit(action if isinstance(action, Action) else action())
        except BadInput as error:
            self.preview(self.game)
            self.say(str(error))
            return False

    def say(self, text: str) -> None:
        self.notice.emit(text, {})

    def undo(self) -> None:
        self.document.undo()
        self._after_edit()

    def redo(self) -> None:
        self.document.redo()
        self._after_edit()

    def preview(self, game: Game) -> None:
        """Show a game without committing it, as during a drag."""
        self.picture = evolve(self.picture, game=game)
        self.redrawn.emit()

    def show_roster(self, shown: bool) -> None:
        self.on_roster, self.number = shown, None
        self.show()

    def type_digit(self, digit: int | None) -> None:
        """None forgets the number."""
        self.number = None if digit is None else int(f"{self.number or ''}{digit}"[-3:])
        self._forgetting.start()
        self.show()

    def select(self, ids: Iterable[int], pointed_at: int = 0) -> None:
        self._pointed_at = pointed_at
        self.show(selection=frozenset(ids))

    def show_layer(self, layer: str, shown: bool = True) -> None:
        self.show(layers=self.picture.layers | {layer} if shown else self.picture.layers - {layer})

    def show(self, **settings: Any) -> None:
        self.picture = evolve(self.picture, **settings)
        self.changed.emit()
        self.redrawn.emit()

    def _after_edit(self, number: int | None = None) -> None:
        game, self.number = self.game, number
        # A selected block may have gained a character, who must not be left behind by the next move.
        selection = with_their_blocks(game, filter(game.has_model, self.selection))
        self.picture = evolve(self.picture, game=game, selection=frozenset(selection))
        self.edited.emit()
        self.show()
