"""Comparing drafts, and keeping plans."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QTableWidget, QWidget

from threeway_board._model.errors import BadInput
from threeway_board._model.game import Game
from threeway_board._model.words import Units, counted, listed, shortened
from threeway_board._pictures import theme
from threeway_board._rules.action import Action
from threeway_board._rules.sectors import Owners
from threeway_board._scenarios.treasures import draft, plans
from threeway_board._scenarios.treasures.actions.planning import DropPlan, KeepPlan, ShowPlan, UseDraft
from threeway_board._scenarios.treasures.state import Plan, state
from threeway_board._ui.dialogs.exports import export_set_up_page
from threeway_board._ui.dialogs.form import Form, note
from threeway_board._ui.dialogs.typing_table import TypingTable
from threeway_board._ui.fields import Field
from threeway_board._ui.session import Session
from threeway_board._ui.widgets import Part, button, row

_UNEVEN = (
    "Uneven: how far the lowest player is below the highest, averaged over treasures touched, runs, edge and borders."
)


class _Comparison(TypingTable):
    """One draft a row, and one column for each player."""

    def __init__(self, name: str, game: Game, first: str) -> None:
        players = [f"{theme.GLYPHS[seat]} {game.players[seat]}" for seat in game.seats]
        super().__init__(name, [first, "Uneven", *players])
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setMinimumSize(1000, 340)

    def display(self, lines: Sequence[Sequence[str]]) -> None:
        self.setRowCount(len(lines))
        for line, cells in enumerate(lines):
            for place, text in enumerate(cells):
                self.put(line, place, text)
        self.setWordWrap(True)
        self.resizeColumnsToContents()
        self.resizeRowsToContents()
        self.selectRow(0)


def _cells(game: Game, owners: Owners, units: Units) -> list[str]:
    cells = ["" if None in owners else f"{draft.unevenness(game.table, owners):.0%}"]
    for seat in game.seats:
        held = draft.holding(game.table, owners, seat)
        borders = ", ".join(f"{theme.GLYPHS[rival]} {units.brief(inches)}" for rival, inches in held.borders.items())
        runs = ", ".join(map(units.brief, held.escape))
        words = f"touches {listed(str(index + 1) for index in held.touches)} · runs {runs}\n"
        words += f"edge {units.brief(held.edge_length)} · borders {borders}"
        cells.append(words if seat in owners else "no sectors")
    return cells


def _map(owners: Owners) -> str:
    marks = ["·" if owner is None else theme.GLYPHS[owner] for owner in owners]
    return f"{' '.join(marks[:3])}\n{' '.join(marks[3:])}"


def compare_drafts(parent: QWidget, session: Session) -> None:
    game = session.game
    # With a whole draft on the board there would be only that one left to show.
    drafts = draft.drafts_still_possible(game.table, game.owners if None in game.owners else [None] * len(game.owners))
    table = _Comparison("Drafts", game, "Sectors")
    table.display([[_map(owners), *_cells(game, owners, session.units)] for owners in drafts])

    def use() -> None:
        if not drafts:
            raise BadInput("No draft is possible: a player has more than two sectors.")
        session.commit(UseDraft(drafts[table.currentRow()]))

    heading = note(
        f"{counted(len(drafts), 'draft')} possible, most even first. Runs are from treasure 1 and 2 to an own edge."
    )
    Form(parent, "Drafts").present([heading, table, note(_UNEVEN)], use, "Use this draft")


class Plans(Form):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Plans")
        self._session = session
        self._table = _Comparison("Plans", session.game, "Plan")
        self._name = Field("Plan name", f"Plan {len(state(session.game).plans) + 1}")
        keep = button("Keep the board as this plan", lambda: self._edit(lambda: KeepPlan(self._name.text())))
        self._name.keeps_enter = True
        self._name.returnPressed.connect(keep.click)
        delete = button("Delete", lambda: self._edit(lambda: DropPlan(self._chosen.name)))
        printed = button("Print…", lambda: self.attempt(self._print))
        start = button("Start a game from it", self._start)
        self._display()
        parts: list[Part] = [row(self._name, keep), self._table, note(_UNEVEN)]
        self.present(
            parts, lambda: session.commit(ShowPlan(self._chosen.name)), "Show on the board", [delete, printed, start]
        )

    @property
    def _chosen(self) -> Plan:
        if not state(self._session.game).plans:
            raise BadInput("There are no plans yet. Name the board above and keep it.")
        return state(self._session.game).plans[self._table.currentRow()]

    def _print(self) -> None:
        export_set_up_page(self, self._session, plans.under_plan(self._session.game, self._chosen))

    def _start(self) -> None:
        if self.attempt(lambda: self._session.commit(ShowPlan(self._chosen.name, start=True))):
            self.reject()

    def _edit(self, action: Callable[[], Action]) -> None:
        if self.attempt(lambda: self._session.commit(action())):
            self._display()

    def _display(self) -> None:
        lines = []
        for plan in state(self._session.game).plans:
            game = plans.under_plan(self._session.game, plan)
            uneven, *cells = _cells(game, plan.owners, self._session.units)
            turns = (plans.quickest_capture(game, seat) for seat in game.seats)
            words = ("no unit can capture" if math.isinf(n) else f"quickest capture: {n:g} turns" for n in turns)
            lines.append(
                [f"{shortened(plan.name, 24)}\n{_map(plan.owners)}", uneven, *map("{}\n{}".format, cells, words)]
            )
        self._table.display(lines)
