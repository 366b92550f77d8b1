"""Keyboard ways to do what a click on the board does."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QWidget

from threeway_board._geometry.table import Edge, EdgePoint
from threeway_board._model.compass import compass_of, corner_name
from threeway_board._model.errors import BadInput, reading
from threeway_board._model.ruler import End
from threeway_board._rules.measuring import end_named, landmarks, name_of, outlines_at
from threeway_board._ui.dialogs.form import Form, note, rows
from threeway_board._ui.fields import Field, Pick
from threeway_board._ui.session import Session


def ask_for_ends(parent: QWidget, session: Session, then: Callable[[End, End], None]) -> None:
    game = session.game
    names = [*landmarks(game), *(f"{game.players[model.player]}/{model.name}" for model in game.on_board)]
    fields = Field("From"), Field("To", "objective")
    for field in fields:
        completer = QCompleter(names, field)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        field.setCompleter(completer)

    def end(field: Field) -> End:
        with reading(field.accessibleName()):
            found = end_named(game, field.text())
            if not outlines_at(game, found):
                raise BadInput(f"{name_of(game, found)} is not on the table")
            return found

    hint = note("A model, a unit, objective, treasure-1, treasure-2, a compass edge, or a point X,Y in inches.")
    Form(parent, "Measure by name").present([rows(*fields), hint], lambda: then(*map(end, fields)), "Measure")


def ask_for_edge_point(parent: QWidget, session: Session, then: Callable[[EdgePoint], None]) -> None:
    game = session.game
    starts = [
        (
            f"{compass_of(edge, game.north).title()} edge, from the {corner_name(edge, side, game.north)} corner",
            (edge, side),
        )
        for edge in Edge
        for side in Edge
        if side.horizontal != edge.horizontal
    ]
    start, distance = Pick("Along", starts), Field(f"Distance ({session.units})")

    def confirm() -> None:
        (edge, side), inches = start.value, distance.length(session.units)
        length = game.table.whole(edge).end
        if inches > length:
            raise BadInput(f"That edge is only {session.units.brief(length)} long.")
        then(EdgePoint(edge, inches if side in (Edge.LEFT, Edge.TOP) else length - inches))

    Form(parent, "Arrive at a taped point").present([rows(start, distance)], confirm, "Arrive")
