"""Forms for adding and editing units and models."""

from collections.abc import Callable

from attrs import evolve
from PySide6.QtWidgets import QWidget

from threeway_board._model.army import Unit
from threeway_board._model.details import BASE, CAPTAINS_BASE, LEADS, MODELS, Detail, add_usual_unit, details
from threeway_board._model.errors import reading
from threeway_board._model.evidence import Entry
from threeway_board._model.game import Game
from threeway_board._model.limits import MOST_MODELS
from threeway_board._model.muster import rename_model, set_leader
from threeway_board._model.spelling import parse_base, parse_name, spell_base
from threeway_board._ui.dialogs.form import Form, note, rows
from threeway_board._ui.fields import BaseField, Field, Tick, player_pick
from threeway_board._ui.session import Session

_Input = Field | BaseField | Tick


def _inputs(game: Game, unit: Unit) -> dict[Detail, _Input]:
    inputs: dict[Detail, _Input] = {}
    for detail in details(game.scenario.rules):
        value = detail.read(game, unit)
        if isinstance(value, bool):
            inputs[detail] = Tick(detail.title, value)
        else:
            inputs[detail] = (
                BaseField(detail.title, game.scenario.rules, value)
                if detail in (BASE, CAPTAINS_BASE)
                else Field(detail.title, value)
            )
    return inputs


def _values(inputs: dict[Detail, _Input]) -> dict[Detail, str | bool]:
    return {detail: w.isChecked() if isinstance(w, Tick) else w.text() for detail, w in inputs.items()}


def _changes(inputs: dict[Detail, _Input]) -> Callable[[Game, int], Game]:
    """Writes only what the player has changed since now."""
    before = _values(inputs)

    def write(game: Game, unit_id: int) -> Game:
        for detail, value in _values(inputs).items():
            if value != before[detail]:
                game = detail.write(game, unit_id, value)
        return game

    return write


def add_models(parent: QWidget, session: Session, place: Callable[[int], None]) -> None:
    chosen = session.selected_unit
    player = player_pick("Player", session.game.players, chosen.player if chosen else 0)
    usual = add_usual_unit(evolve(session.game, models=()), player.value)
    usual = LEADS.write(usual, usual.units[-1].id, False)
    inputs = _inputs(usual, usual.units[-1])
    write = _changes(inputs)
    model_name = Field("Each model is called", hint="Warrior")
    now = Tick("Put on the table now", True)

    def edit(game: Game) -> Game:
        count = inputs[MODELS]
        assert isinstance(count, Field)
        name = "" if model_name.blank else parse_name(model_name.text())
        game = add_usual_unit(game, player.value, name, count.count(1, MOST_MODELS))
        unit_id = game.units[-1].id
        return write(LEADS.write(game, unit_id, False), unit_id)

    def confirm() -> None:
        if session.commit("Add models", edit) and now.isChecked():
            place(session.game.units[-1].id)

    hint = note("Bases: 25 is round, 25x50 a rectangle, oval 70x105 an ellipse; width across the front first.")
    Form(parent, "Add models").present([rows(player, *inputs.values(), model_name, now), hint], confirm, "Add")


def edit_unit(parent: QWidget, session: Session, unit: Unit) -> None:
    inputs = _inputs(session.game, unit)
    write = _changes(inputs)
    Form(parent, "Edit unit").present(
        [rows(*inputs.values())], lambda: session.commit("Edit unit", lambda game: write(game, unit.id))
    )


def edit_model(parent: QWidget, session: Session, model_id: int) -> None:
    model = session.game.model(model_id)
    name = Field("Name", model.name)
    name.selectAll()
    base = BaseField(BASE.title, session.game.scenario.rules, spell_base(model.base))
    leader = Tick("Leads the army", model.leader)
    counts_as = Field("Counts in the ring as", model.counts_as)
    off_by = Field(
        f"Position is within (± {session.units})", session.units.number(model.at.uncertainty, 4) if model.place else ""
    )
    off_by.setEnabled(model.place is not None)

    def edit(game: Game) -> Game:
        place = model.place
        if off_by.isModified():
            place = evolve(model.at, entered=Entry.STATED, uncertainty=off_by.length(session.units), turn=game.turn)
        with reading(BASE.title):
            size = parse_base(base.text())
        game = game.with_models([evolve(model, base=size, place=place, counts_as=counts_as.count())])
        return set_leader(rename_model(game, model_id, name.text()), model_id, leader.isChecked())

    Form(parent, "Edit model").present(
        [rows(name, base, leader, counts_as, off_by)], lambda: session.commit("Edit model", edit)
    )
