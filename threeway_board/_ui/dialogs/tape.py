"""Placing a model from two tape readings, and saying how precise entries are."""

from attrs import evolve
from PySide6.QtWidgets import QWidget

from threeway_board._geometry.base import Footprint
from threeway_board._geometry.tape import Fix, Reading, fixes
from threeway_board._model.errors import BadInput
from threeway_board._model.evidence import Entry
from threeway_board._model.game import Game
from threeway_board._model.words import listed
from threeway_board._rules.directions import to_point
from threeway_board._rules.evidence import fix_position, set_precision, tape_origins
from threeway_board._ui.dialogs.form import Form, note, rows
from threeway_board._ui.fields import Field, Pick, played_on_pick
from threeway_board._ui.session import Session
from threeway_board._ui.widgets import Part, label, row


class TapeEntry(Form):
    def __init__(self, parent: QWidget, session: Session) -> None:
        game = session.game
        model = next((model for model in session.selected if model.loss is None), None)
        if model is None:
            raise BadInput("First select the model to place, on the board or in the Armies list.")
        super().__init__(parent, "Place by tape")
        self._session, self._model, origins = session, model, list(tape_origins(game).items())
        self._fields = [Field(f"Reading {number}", width=80) for number in (1, 2)]
        self._origins = [Pick(f"Reading {n} is from", origins, origins[start][1]) for n, start in ((1, 0), (2, 3))]
        self._to_centre = Pick("Measured to", [("the nearest point of the base", False), ("the base’s centre", True)])
        self._which: Pick[Fix | None] = Pick("Which place?", [])
        self._which.hide()
        parts: list[Part] = [label(game.label(model), "title")]
        parts += [
            row(f, label(f"{session.units} from"), pick) for f, pick in zip(self._fields, self._origins, strict=True)
        ]
        self.setMinimumWidth(520)
        self.present([*parts, rows(self._to_centre), self._which], self._place, "Place")
        self._fields[0].setFocus()

    def _fixes(self, game: Game) -> list[Fix]:
        a, b = (
            Reading(pick.value[0], field.length(self._session.units), game.precision.tape + pick.value[1])
            for field, pick in zip(self._fields, self._origins, strict=True)
        )
        base = self._model.footprint if self._model.place else Footprint(self._model.base, 0, 0)
        try:
            return fixes(game.table, base, a, b, self._to_centre.value)
        except ValueError as error:
            raise BadInput(f"{str(error).capitalize()}.") from None

    def _chosen(self, game: Game) -> Fix:
        found = self._fixes(game)
        if len(found) == 1:
            return found[0]
        if self._which.values[1:] == found and self._which.value:
            return self._which.value
        places = ((to_point(game, fix.centre, self._session.units), fix) for fix in found)
        self._which.offer([("Which place?", None), *places])
        self._which.show()
        self._which.setFocus()
        raise BadInput("Two places fit these readings. Choose the right one.")

    def _place(self) -> None:
        def edit(game: Game) -> Game:
            centre, uncertainty = self._chosen(game)
            pairs, units = zip(self._fields, self._origins, strict=True), self._session.units
            readings = listed(f"{units.limit(field.length(units))} from {pick.currentText()}" for field, pick in pairs)
            game = game.logged(f"{game.label(self._model)} is taped, {readings}, to {self._to_centre.currentText()}")
            return fix_position(game, self._model, centre, Entry.TAPED, uncertainty, game.turn)

        self._session.commit("Place by tape", edit)


def ask_for_precision(parent: QWidget, session: Session) -> None:
    precision, units = session.game.precision, session.units
    played_on = played_on_pick(precision.real_table)
    usual = {
        "Placed by eye": precision.rough,
        "Each tape reading": precision.tape,
        "Finding a base on a photo": precision.photo,
    }
    fields = [Field(f"{name} (± {units})", units.number(inches, 6)) for name, inches in usual.items()]

    def edit(game: Game) -> Game:
        rough, tape, photo = (field.length(units) for field in fields)
        return set_precision(game, evolve(precision, real_table=played_on.value, rough=rough, tape=tape, photo=photo))

    hint = note("Positions placed by eye follow this at once. Those already taped or photographed keep their own ±.")
    Form(parent, "Uncertainty").present(
        [rows(played_on, *fields), hint], lambda: session.commit("Set uncertainty", edit)
    )
