"""Small forms for what happens in Race for the Treasures. None of them needs positions."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from threeway_board._model.army import Status, Unit
from threeway_board._model.blocks import set_status
from threeway_board._model.errors import BadInput, reading
from threeway_board._model.game import Game
from threeway_board._model.limits import LARGEST_NUMBER
from threeway_board._model.race import Pool
from threeway_board._model.spelling import parse_count, parse_name
from threeway_board._rules.treasures import magic, regiments, score, treasure
from threeway_board._rules.treasures.deployment import blocks, hold_in_reserve
from threeway_board._ui import theme
from threeway_board._ui.dialogs.form import Form, note, rows
from threeway_board._ui.fields import Field, Pick, Tick, killer_pick, player_pick
from threeway_board._ui.session import Session
from threeway_board._ui.widgets import Part, button, label, row


def _playing(game: Game) -> int:
    return game.order[game.race.playing] if game.turn else 0


def unit_pick(name: str, session: Session, units: Sequence[Unit]) -> Pick[int]:
    """Starts on the selected unit, or else on the first of the player whose turn it is."""
    if not units:
        raise BadInput("There is no unit that could do that.")
    game, chosen = session.game, session.selected_unit
    units = sorted(units, key=lambda unit: unit.player)
    likely = [game.host(chosen.id).id] if chosen else []
    likely += [unit.id for unit in units if unit.player == _playing(game)]
    pick = Pick(name, [(game.label(unit), unit.id) for unit in units], next(iter(likely), None))
    pick.setMinimumContentsLength(32)
    for index, unit in enumerate(units):
        pick.setItemIcon(index, theme.player_icon(unit.player))
    return pick


def _living(game: Game) -> list[Unit]:
    return [unit for unit in game.units if game.survivors(unit.id) and unit.status is not Status.GONE]


def losses(parent: QWidget, session: Session) -> None:
    game = session.game
    unit, wounds = unit_pick("Unit", session, _living(game)), Field("Wounds", 1)
    killer, whole = killer_pick("Caused by", game.players, _playing(game)), Tick("The whole unit is destroyed")

    def edit(game: Game) -> Game:
        if whole.isChecked():
            return regiments.destroy(game, unit.value, killer.value)
        return regiments.wound(game, unit.value, wounds.count(1), killer.value)

    hint = note("Wounds come off the rear rank. To correct an earlier loss, press L.")
    Form(parent, "Losses").present([rows(unit, wounds, killer, whole), hint], lambda: session.commit("Losses", edit))


def flee(parent: QWidget, session: Session) -> None:
    game = session.game
    unit, off = unit_pick("Unit", session, blocks(game, Status.IN_PLAY)), Tick("It flees off the table")
    by = killer_pick("Made to flee by", game.players, None)

    def suggest() -> None:
        routed_by = game.unit(unit.value).routed_by
        by.setCurrentIndex(_playing(game) if routed_by is None else routed_by)

    suggest()
    unit.activated.connect(suggest)
    Form(parent, "Flee").present(
        [rows(unit, by, off), note("A unit that flees leaves its treasure behind.")],
        lambda: session.commit("Flee", lambda game: regiments.flee(game, unit.value, by.value, off.isChecked())),
    )


def handle_treasure(parent: QWidget, session: Session) -> None:
    game = session.game
    own = [n for n, t in enumerate(game.race.treasures) if t.carrier and game.unit(t.carrier).player == _playing(game)]
    free = [n for n, t in enumerate(game.race.treasures) if t.carrier is None and t.captured_by is None]
    which = Pick("Treasure", [(f"{n + 1}: {treasure.whereabouts(game, n)}", n) for n in (0, 1)], [*own, *free, 0][0])
    unit = unit_pick("Picked up by", session, blocks(game, Status.IN_PLAY, Status.WAITING))
    deeds: dict[str, Callable[[Game, int], Game]] = {
        "Picked up": lambda game, index: treasure.pick_up(game, index, unit.value),
        "Captured at an own edge": treasure.capture,
        "Put down": treasure.put_down,
        "Correction: back where it began": treasure.return_to_start,
    }
    deed = Pick("It is", [(words, words) for words in deeds])
    which.currentIndexChanged.connect(
        lambda: deed.setCurrentIndex(game.race.treasures[which.value].carrier is not None)
    )
    deed.currentIndexChanged.connect(lambda index: unit.setEnabled(index == 0))
    deed.setCurrentIndex(bool(own))
    hint = note("On the board this happens by itself when a block moves into contact, or touches its own edge.")
    Form(parent, "Treasure").present(
        [rows(which, deed, unit), hint],
        lambda: session.commit("Treasure", lambda game: deeds[deed.value](game, which.value)),
    )


def join_or_leave(parent: QWidget, session: Session) -> None:
    game = session.game
    characters = [unit for unit in _living(game) if len(game.members(unit.id)) == 1]
    character = unit_pick("Character", session, sorted(characters, key=lambda unit: not unit.character))
    host: Pick[int | None] = Pick("Is with", [])

    def offer_hosts() -> None:
        chosen = game.unit(character.value)
        hosts = [u for u in _living(game) if u.player == chosen.player and u is not chosen and u.joined is None]
        host.offer([("Nobody: on their own", None), *((unit.title, unit.id) for unit in hosts)], chosen.joined)

    def edit(game: Game) -> Game:
        if host.value == game.unit(character.value).joined:
            return game
        return (
            regiments.leave_unit(game, character.value)
            if host.value is None
            else regiments.join(game, character.value, host.value)
        )

    offer_hosts()
    character.activated.connect(offer_hosts)
    Form(parent, "Join or leave").present([rows(character, host)], lambda: session.commit("Join or leave", edit))


def reserves(parent: QWidget, session: Session) -> None:
    game, held = session.game, QListWidget()
    held.setAccessibleName("Units in reserve")
    units = blocks(game, Status.WAITING, Status.IN_PLAY, Status.RESERVE)
    items = [QListWidgetItem(theme.player_icon(unit.player), game.label(unit), held) for unit in units]
    for unit, item in zip(units, items, strict=True):
        item.setCheckState(Qt.CheckState.Checked if unit.status is Status.RESERVE else Qt.CheckState.Unchecked)
    surprise = Field("Surprise reminder", game.race.surprise, hint="in your own words")

    def edit(game: Game) -> Game:
        ticked = [u.id for u, item in zip(units, items, strict=True) if item.checkState() is Qt.CheckState.Checked]
        return hold_in_reserve(game, ticked).with_race(surprise=surprise.text().strip())

    hint = note(
        "Surprise and Reserves follow “Surprise Encounter” on page 389 of your rulebook, which this program does not "
        "know. Tick the units held back, and bring them on when your rulebook says."
    )
    Form(parent, "Reserves and Surprise").present(
        [hint, held, rows(surprise)], lambda: session.commit("Reserves", edit)
    )


def reserve_enters(parent: QWidget, session: Session, place: Callable[[int], None]) -> None:
    unit = unit_pick("Unit", session, blocks(session.game, Status.RESERVE))
    on_board = Tick("Place it on the board", bool(session.game.on_board))

    def enter(game: Game) -> Game:
        return set_status(game, unit.value, Status.IN_PLAY).logged(f"{game.label(game.unit(unit.value))} enters")

    Form(parent, "A reserve enters").present(
        [rows(unit, on_board)],
        lambda: place(unit.value) if on_board.isChecked() else session.commit("Reserve enters", enter),
    )


def pools(parent: QWidget, session: Session) -> None:
    pairs = [
        (Field(f"{name}’s power dice", pool.power), Field(f"{name}’s dispel dice", pool.dispel))
        for name, pool in zip(session.game.players, session.game.race.pools, strict=True)
    ]

    def edit(game: Game) -> Game:
        return magic.set_pools(game, [Pool(power.count(), dispel.count()) for power, dispel in pairs])

    hint = note("Add dice for wizards and items here. Dispel dice must last through both opponents’ phases.")
    Form(parent, "Dice pools").present(
        [rows(*(f for pair in pairs for f in pair)), hint], lambda: session.commit("Dice pools", edit)
    )


def manual_lines(parent: QWidget, session: Session) -> None:
    form, lines = Form(parent, "Other victory points"), QListWidget()
    lines.setAccessibleName("Lines added by hand")
    player, reason, points = player_pick("Player", session.game.players), Field("For"), Field("Points")

    def display() -> None:
        lines.clear()
        for line in session.game.race.manual_lines:
            QListWidgetItem(theme.player_icon(line.player), f"{line.points:+}  {line.label}", lines)

    def add(game: Game) -> Game:
        with reading("For"):
            words = parse_name(reason.text())
        with reading("Points"):
            return score.add_manual_line(game, player.value, words, parse_count(points.text(), -LARGEST_NUMBER))

    def remove() -> None:
        if lines.currentRow() >= 0:
            session.commit("Remove points", lambda game: score.remove_manual_line(game, lines.currentRow()))
            display()

    display()
    parts: list[Part] = [
        rows(player, reason, points),
        row(label("ALREADY ADDED", "heading"), None, button("Remove", remove)),
        lines,
    ]
    form.present(parts, lambda: session.commit("Add points", add), "Add")
