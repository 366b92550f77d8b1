"""The form or tool that serves each thing the turn card can ask for."""

from typing import TYPE_CHECKING

from threeway_board._rules.prompt import Errand
from threeway_board._ui.dialogs.casualties import Casualties, ask_for_ring_counts
from threeway_board._ui.dialogs.set_up import SetUp
from threeway_board._ui.tools.arrive import ArriveTool

if TYPE_CHECKING:
    from threeway_board._ui.game_screen import GameScreen


def run_errand(screen: "GameScreen", errand: Errand) -> None:
    session = screen.session
    match errand:
        case Errand.SET_UP:
            SetUp(screen, session.game, lambda game: session.commit("Set up", lambda _: game))
        case Errand.CASUALTIES:
            Casualties(screen, session)
        case Errand.RING_COUNTS:
            ask_for_ring_counts(screen, session)
        case Errand.ARRIVAL_POINT:
            screen.use(ArriveTool)
