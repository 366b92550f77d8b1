"""The tally of kills, and the list in which any earlier one can be corrected."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QAbstractItemView, QGridLayout, QLabel, QListWidget, QListWidgetItem, QWidget

from threeway_board._model.army import Model
from threeway_board._model.game import Game
from threeway_board._model.scenario import Rules
from threeway_board._model.words import shortened
from threeway_board._rules.casualties import correct_killer, kill, put_back
from threeway_board._rules.three_armies.ring import type_counts
from threeway_board._rules.three_armies.tally import add_to_tally, take_from_tally, tallied
from threeway_board._rules.treasures.regiments import raise_again
from threeway_board._ui import theme
from threeway_board._ui.dialogs.form import Form, note, rows
from threeway_board._ui.fields import Field, Pick, killer_pick
from threeway_board._ui.session import Edit, Session
from threeway_board._ui.widgets import Part, button, framed, label, row

_ALIVE = -1


class Casualties(Form):
    """Each press is its own undoable edit, made at once."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Casualties")
        self._session, game = session, session.game
        self._counts: dict[tuple[int, int | None], QLabel] = {}
        self._leaders: dict[int, Pick[int | None]] = {}
        self._list = QListWidget()
        self._list.setAccessibleName("Losses")
        self._list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        killer = killer_pick("Really killed by", game.players, 0)
        self._killer = killer
        self._list.itemSelectionChanged.connect(self._suggest_killer)
        correct = button(
            "Correct", lambda: self._edit("Correct kill", lambda g: correct_killer(g, self._chosen, killer.value))
        )
        back = button("Never died", lambda: self._edit("Put back", lambda g: put_back(g, self._chosen)))
        parts: list[Part] = [label("EVERY LOSS, NEWEST FIRST", "heading"), self._list]
        parts.append(row(label(killer.accessibleName()), killer, correct, None, back))
        if game.scenario.rules is Rules.TREASURES:
            again = button("Raised again", lambda: self._edit("Raise", lambda g: raise_again(g, self._chosen)))
            parts.append(
                row(label("Models brought back by magic leave half-strength points standing.", "muted"), None, again)
            )
        else:
            hint = "The tally takes a model with no position, or else the one farthest from the ring. K picks one."
            parts[:0] = [self._tally(game), note(hint)]
        self._refresh()
        self.setMinimumWidth(600)
        self.present(parts, None, "Close")

    def _suggest_killer(self) -> None:
        """With three players, the only other enemy is the likeliest correction."""
        for model in map(self._session.game.model, self._chosen[:1]):
            named = model.player, model.loss and model.loss.killer
            self._killer.setCurrentIndex(next(seat for seat in self._session.game.seats if seat not in named))

    def _tally(self, game: Game) -> QGridLayout:
        grid = QGridLayout()
        killers: list[int | None] = [*game.seats, None]
        names = {killer: "nobody" if killer is None else shortened(game.players[killer], 14) for killer in killers}
        for place, words in enumerate(["LOSSES OF", *(f"TO {name.upper()}" for name in names.values()), "LEADER"]):
            grid.addWidget(label(words, "heading"), 0, place)
        for victim in game.seats:
            grid.addWidget(label(f"{theme.GLYPHS[victim]} {names[victim]}", "strong"), victim + 1, 0)
            for place, killer in enumerate(killers, 1):
                if killer != victim:
                    words = f"{names[victim]} lost to {names[killer]}"
                    grid.addWidget(self._counter(victim, killer, words), victim + 1, place)
            if leader := next((model for model in game.models_of(victim) if model.leader), None):
                fates = [("Alive", _ALIVE), *((f"Lost to {names[k]}", k) for k in killers if k != victim)]
                pick = self._leaders[leader.id] = Pick(f"{names[victim]}’s leader", fates)
                pick.activated.connect(partial(self._set_fate, leader.id))
                grid.addWidget(pick, victim + 1, len(killers) + 1)
        return grid

    def _counter(self, victim: int, killer: int | None, words: str) -> QWidget:
        count = self._counts[victim, killer] = label(style="title")
        fewer = button("−", lambda: self._edit("Tally", lambda game: take_from_tally(game, victim, killer)), "die")
        more = button("+", lambda: self._edit("Tally", lambda game: add_to_tally(game, victim, killer)), "die")
        fewer.setAccessibleName(f"One fewer {words}")
        more.setAccessibleName(f"One more {words}")
        count.setMinimumWidth(28)
        return framed(row(fewer, count, more, margin=(4, 3)), "card")

    def _set_fate(self, leader: int, _: int) -> None:
        fate = self._leaders[leader].value
        if fate == _ALIVE:
            self._edit("Put back", lambda game: put_back(game, [leader]))
        else:
            record = correct_killer if self._session.game.model(leader).loss else kill
            self._edit("Kill leader", lambda game: record(game, [leader], fate))

    @property
    def _chosen(self) -> list[int]:
        lost = self._session.game.casualties[::-1]
        return [lost[index.row()].id for index in self._list.selectedIndexes()]

    def _edit(self, name: str, edit: Edit) -> None:
        self.attempt(lambda: self._session.commit(name, edit))
        self._refresh()

    def _refresh(self) -> None:
        game, current = self._session.game, self._list.currentRow()
        for (victim, killer), count in self._counts.items():
            count.setText(str(len(tallied(game, victim, killer))))
        for leader, pick in self._leaders.items():
            loss = game.model(leader).loss
            pick.setCurrentIndex(pick.values.index(loss.killer if loss else _ALIVE))
        with QSignalBlocker(self._list):
            self._list.clear()
        for model in reversed(game.casualties):
            QListWidgetItem(theme.player_icon(model.player), _describe(game, model), self._list)
        self._list.setCurrentRow(min(max(current, 0), self._list.count() - 1))


def _describe(game: Game, model: Model) -> str:
    assert model.loss is not None
    killer = "nobody" if model.loss.killer is None else game.players[model.loss.killer]
    return f"Turn {model.loss.turn}: {game.label(model)} ({game.unit(model.unit).title}), to {killer}"


def ask_for_ring_counts(parent: QWidget, session: Session) -> None:
    game = session.game
    fields = [
        Field(name, "" if count is None else count, hint="from the board")
        for name, count in zip(game.players, game.battle.typed_counts, strict=True)
    ]

    def confirm() -> None:
        counts = [None if field.blank else field.count() for field in fields]
        session.commit("Type ring counts", lambda game: type_counts(game, counts))

    reach = session.units.limit(game.scenario.battle.objective_range)
    hint = note(f"Models within {reach} of the objective’s centre. Leave one blank to count from the board.")
    Form(parent, "Ring counts").present([hint, rows(*fields)], confirm)
