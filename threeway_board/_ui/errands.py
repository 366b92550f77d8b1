"""The form or tool that serves each errand, whether the turn card or a menu asks for it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from threeway_board._model.army import Status
from threeway_board._model.errors import BadInput
from threeway_board._rules.prompt import Errand
from threeway_board._rules.treasures.deployment import blocks
from threeway_board._ui.export.menu import export_report
from threeway_board._ui.session import Session
from threeway_board._ui.tools.arrive import ArriveTool
from threeway_board._ui.tools.sectors import SectorsTool

if TYPE_CHECKING:
    from threeway_board._ui.game_screen import GameScreen


def _form_for(errand: Errand, screen: "GameScreen") -> Callable[[QWidget, Session], object]:
    # Imported here because the board should be on screen before any form is needed.
    from threeway_board._ui.dialogs import armies, casualties, combat, past_turns, planning, race, ruling, set_up, tape

    forms: dict[Errand, Callable[[QWidget, Session], object]] = {
        Errand.SET_UP: set_up.change_set_up,
        Errand.BRING_ARMY: armies.bring_army,
        Errand.KEEP_ARMY: armies.ask_to_keep,
        Errand.PRECISION: tape.ask_for_precision,
        Errand.TAPE: tape.TapeEntry,
        Errand.SETTLE: ruling.settle_next_doubt,
        Errand.PAST_TURNS: past_turns.PastTurns,
        Errand.REPORT: export_report,
        Errand.CASUALTIES: casualties.Casualties,
        Errand.RING_COUNTS: casualties.ask_for_ring_counts,
        Errand.DRAFTS: planning.compare_drafts,
        Errand.PLANS: planning.Plans,
        Errand.RESERVES: race.reserves,
        Errand.RESERVE_ENTERS: lambda parent, session: race.reserve_enters(parent, session, screen.place),
        Errand.TREASURE: race.handle_treasure,
        Errand.LOSSES: race.losses,
        Errand.FLEE: race.flee,
        Errand.JOIN: race.join_or_leave,
        Errand.POOLS: race.pools,
        Errand.MANUAL_LINES: race.manual_lines,
        Errand.COMBAT: combat.Combat,
    }
    return forms[errand]


def run_errand(screen: "GameScreen", errand: Errand) -> None:
    session = screen.session
    if errand is Errand.ARRIVAL_POINT:
        screen.use(ArriveTool)
    elif errand is Errand.SECTORS:
        screen.use(SectorsTool)
    elif errand is Errand.PLACE_NEXT:
        waiting = blocks(session.game, Status.WAITING)
        screen.place(next((unit for unit in waiting if unit == session.selected_unit), waiting[0]).id)
    else:
        try:
            _form_for(errand, screen)(screen, session)
        except BadInput as error:
            session.say(str(error))
