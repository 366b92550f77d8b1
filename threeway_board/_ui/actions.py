"""Everything a player can ask for, in one table. Menus, shortcuts and buttons are all made from it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve
from PySide6.QtGui import QGuiApplication

from threeway_board._geometry.table import Edge
from threeway_board._model.game import Game
from threeway_board._model.placing import lift, standing
from threeway_board._model.progress import Step
from threeway_board._model.scenario import Layer, Rules
from threeway_board._model.words import Units
from threeway_board._rules.ending import end_early
from threeway_board._rules.moving import snap_to_contact
from threeway_board._rules.prompt import Errand
from threeway_board._rules.referee import doubt, is_race
from threeway_board._rules.three_armies.arrivals import no_room
from threeway_board._storage.scenario_file import built_in
from threeway_board._ui.dialogs import typed, units
from threeway_board._ui.dialogs.form import tell
from threeway_board._ui.errands import run_errand
from threeway_board._ui.export import menu as exports
from threeway_board._ui.game_screen import TOOLS
from threeway_board._ui.intake import take_mime
from threeway_board._ui.tools.arrive import ArriveTool
from threeway_board._ui.tools.block import BlockTool
from threeway_board._ui.tools.measure import MeasureTool
from threeway_board._ui.tools.tool import Tool
from threeway_board._version import __version__

if TYPE_CHECKING:
    from threeway_board._ui.window import Window


class Action(NamedTuple):
    menu: str  # "View/Layers" is a submenu
    text: str
    keys: str  # alternatives are separated by spaces
    run: Callable[[], object]
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    anywhere: bool = False  # also on the start screen
    board_only: bool = False  # its keys belong to lists and fields when they have the focus


def all_actions(window: "Window") -> Iterator[Action]:
    for group in (_file, _edit, _models, _tools, _game, _race, _view, _help):
        yield from group(window)


def _file(window: "Window") -> Iterator[Action]:
    session, filing = window.session, window.filing
    for rules, keys in zip(Rules, ("Ctrl+N", "Ctrl+Shift+N"), strict=True):
        scenario = built_in(rules)
        yield Action("File", f"New game: {scenario.name}", keys, partial(window.new_game, scenario), anywhere=True)
    yield Action("File", "Open…", "Ctrl+O", window.choose_file, anywhere=True)
    yield Action("File", "Restore an earlier state…", "Ctrl+Shift+O", window.recovery.browse, anywhere=True)
    yield Action("File", "Save", "Ctrl+S", filing.save)
    yield Action("File", "Save as…", "Ctrl+Shift+S", filing.save_as)
    yield Action("File/Export", "Picture of the board…", "Ctrl+E", partial(exports.export_picture, window, session))
    yield Action("File/Export", "Model sheet…", "Ctrl+Shift+E", partial(exports.export_sheet, window, session))
    yield Action(
        "File/Export", "Printable set-up page…", "Ctrl+P", partial(exports.export_set_up_page, window, session)
    )
    yield Action("File/Export", "Battle report…", "Ctrl+Shift+P", partial(exports.export_report, window, session))
    yield Action(
        "File/Export", "House rules as a scenario…", "Ctrl+Shift+G", partial(exports.export_scenario, window, session)
    )
    yield Action("File", "Close the game", "Ctrl+W", window.close_game)
    yield Action("File", "Quit", "Ctrl+Q", window.close, anywhere=True)


def _edit(window: "Window") -> Iterator[Action]:
    session = window.session
    yield Action("Edit", "Undo", "Ctrl+Z", session.undo, lambda: session.document.to_undo)
    yield Action("Edit", "Redo", "Ctrl+Shift+Z Ctrl+Y", session.redo, lambda: session.document.to_redo)
    yield Action("Edit", "Cancel", "Esc", window.escape, anywhere=True)
    yield Action("Edit", "Accept the message’s offer", "Ctrl+Return", window.accept_offer, anywhere=True)
    yield Action(
        "Edit",
        "Paste an army list or a photo",
        "Ctrl+V",
        lambda: take_mime(window, QGuiApplication.clipboard().mimeData()),
        anywhere=True,
    )
    yield Action("Edit", "Select all", "Ctrl+A", lambda: session.select(model.id for model in session.game.on_board))
    yield Action("Edit", "Copy a picture of the board", "Ctrl+Shift+C", partial(exports.copy_picture, session))


def _models(window: "Window") -> Iterator[Action]:
    session, screen = window.session, window.screen_of_game

    def selection() -> object:
        return session.selection

    def on_board() -> object:
        return standing(session.game, session.selection)

    def for_unit(run: Callable[[int], object]) -> Callable[[], object]:
        return lambda: session.selected_unit and run(session.selected_unit.id)

    def edit(name: str, change: Callable[[Game, frozenset[int]], Game]) -> Callable[[], object]:
        return lambda: session.apply(name, lambda game: change(game, session.selection))

    def select_unit(unit_id: int) -> None:
        session.select(model.id for model in session.game.survivors(unit_id))

    def turn(degrees: float) -> None:
        screen.tool.turn(degrees)

    def alive() -> object:
        return session.selected_unit and session.game.survivors(session.selected_unit.id)

    yield Action("Models", "Add models…", "Ctrl+U", partial(units.add_models, window, session, screen.place))
    yield Action(
        "Models", "Edit model…", "F2", lambda: units.edit_model(window, session, min(session.selection)), selection
    )
    yield Action(
        "Models",
        "Edit unit…",
        "Shift+F2",
        for_unit(lambda i: units.edit_unit(window, session, session.game.unit(i))),
        selection,
    )
    yield Action("Models", "Select the whole unit", "U", for_unit(select_unit), selection)
    yield Action("Models", "Put the unit on the table", "D", for_unit(screen.place), alive)
    yield Action("Models", "Snap to base contact", "C", edit("Snap to contact", snap_to_contact), on_board)
    yield Action(
        "Models", "Show a range ring", "R", window.toggle_range_ring, checked=lambda: bool(session.picture.range_ring)
    )
    for words, keys, degrees in (
        ("Left 15°", "Q", -15),
        ("Right 15°", "E", 15),
        ("Left 1°", "Shift+Q", -1),
        ("Right 1°", "Shift+E", 1),
    ):
        yield Action("Models/Turn", words, keys, partial(turn, degrees))
    for prefix, inches in (("", 0.1), ("Shift+", 1.0)):
        for way, step in {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}.items():
            yield Action(
                "Models/Nudge",
                f"{way} {inches:g}″",
                prefix + way,
                partial(screen.nudge, *step, inches),
                board_only=True,
            )
    yield Action("Models", "Forget the position", "Shift+D", edit("Forget position", lift), on_board)
    yield Action("Models", "Delete", "Del Backspace", lambda: screen.tool.delete())


def _tools(window: "Window") -> Iterator[Action]:
    session, screen = window.session, window.screen_of_game

    def suits(kind: type[Tool]) -> bool:
        return kind.suits(session.game)

    def in_use(kind: type[Tool]) -> bool:
        return type(screen.tool) is kind

    def measure_by_name() -> None:
        screen.use(MeasureTool)
        typed.ask_for_ends(window, session, screen.measurer.measure_between)

    def arrive_by_tape() -> None:
        screen.use(ArriveTool)
        typed.ask_for_edge_point(window, session, screen.arriver.arrive_at)

    def unpin(kept: slice) -> None:
        session.apply("Unpin ruler", lambda game: evolve(game, rulers=game.rulers[kept]))

    for kind in TOOLS:
        yield Action(
            "Tools", kind.title, kind.key, partial(screen.use, kind), partial(suits, kind), partial(in_use, kind)
        )
    yield Action("Tools", "Measure by name…", "Shift+M", measure_by_name)
    yield Action("Tools", "Place the model by tape…", "Shift+T", partial(run_errand, screen, Errand.TAPE))
    yield Action("Tools", "Open a photo…", "Shift+P", screen.choose_photo)
    yield Action("Tools", "Ruling on the distance…", "Shift+R", screen.measurer.confirm, lambda: screen.measurer.ruler)
    yield Action(
        "Tools",
        "Settle a doubtful model…",
        "Y",
        partial(run_errand, screen, Errand.SETTLE),
        lambda: doubt(session.game),
    )
    yield Action("Tools", "Uncertainty…", "Shift+U", partial(run_errand, screen, Errand.PRECISION))
    yield Action("Tools", "Pin the ruler", "I", screen.measurer.pin, lambda: screen.measurer.ruler)
    yield Action("Tools", "Unpin the last ruler", "Shift+I", partial(unpin, slice(-1)), lambda: session.game.rulers)
    yield Action("Tools", "Unpin all rulers", "Ctrl+Shift+I", partial(unpin, slice(0)), lambda: session.game.rulers)
    yield Action("Tools", "Arrive at a taped point…", "Shift+A", arrive_by_tape, partial(suits, ArriveTool))


def _game(window: "Window") -> Iterator[Action]:
    session, screen = window.session, window.screen_of_game

    def set_north(edge: Edge) -> None:
        session.apply("Set north", lambda game: evolve(game, north=edge))

    def in_battle() -> bool:
        return not is_race(session.game)

    def under_way() -> bool:
        return session.game.turn > 0 and session.game.step not in (Step.LAST_CHECK, Step.OVER)

    def choosing_point() -> bool:
        return screen.card.prompt.on_board is Errand.ARRIVAL_POINT

    def is_north(edge: Edge) -> bool:
        return session.game.north is edge

    yield Action("Game", "Next step", "Return Enter", screen.confirm)
    for number in range(1, 10):
        yield Action("Game/Die or number", str(number), str(number), partial(screen.number, number))
    yield Action("Game/Die or number", "Roll an on-screen die", "0", screen.card.roll_on_screen)
    for number in range(1, 7):
        yield Action("Game/Turn card", f"Button {number}", f"Alt+{number}", partial(screen.card.choose, number - 1))
    yield Action("Game", "Players, armies and house rules…", "Ctrl+G", partial(run_errand, screen, Errand.SET_UP))
    yield Action("Game", "Bring an army…", "Ctrl+B", partial(run_errand, screen, Errand.BRING_ARMY))
    yield Action("Game", "Keep an army…", "Ctrl+K", partial(run_errand, screen, Errand.KEEP_ARMY))
    yield Action("Game", "Casualties…", "L", partial(run_errand, screen, Errand.CASUALTIES))
    yield Action("Game", "Ring counts…", "N", partial(run_errand, screen, Errand.RING_COUNTS), in_battle)
    yield Action(
        "Game", "No room: the warband waits", "Ctrl+Shift+A", lambda: session.apply("Wait", no_room), choosing_point
    )
    yield Action("Game", "End the game now", "Ctrl+End", lambda: session.apply("End early", end_early), under_way)
    for edge, arrow in zip(Edge, ("Up", "Right", "Down", "Left"), strict=True):
        yield Action(
            "Game/North is",
            f"The {edge} edge",
            f"Ctrl+Alt+{arrow}",
            partial(set_north, edge),
            checked=partial(is_north, edge),
        )


def _race(window: "Window") -> Iterator[Action]:
    screen = window.screen_of_game

    def in_race() -> bool:
        return is_race(window.session.game)

    def type_advance() -> None:
        screen.use(BlockTool)
        screen.driller.distance.setFocus()
        screen.driller.distance.selectAll()

    for text, keys, errand in (
        ("Compare drafts…", "Ctrl+D", Errand.DRAFTS),
        ("Plans…", "Ctrl+L", Errand.PLANS),
        ("Reserves and Surprise…", "H", Errand.RESERVES),
        ("A reserve enters…", "Shift+H", Errand.RESERVE_ENTERS),
        ("A character joins or leaves…", "J", Errand.JOIN),
        ("Treasure…", "G", Errand.TREASURE),
        ("Losses…", "W", Errand.LOSSES),
        ("Flee…", "X", Errand.FLEE),
        ("Dice pools…", "O", Errand.POOLS),
        ("Three-way combat…", "Shift+C", Errand.COMBAT),
        ("Other victory points…", "Shift+V", Errand.MANUAL_LINES),
    ):
        yield Action("Race", text, keys, partial(run_errand, screen, errand), in_race)
    yield Action("Race", "Type an advance or wheel", "Shift+B", type_advance, in_race)


def _view(window: "Window") -> Iterator[Action]:
    session, screen, board = window.session, window.screen_of_game, window.screen_of_game.board

    def shown(layer: Layer) -> bool:
        return layer in session.picture.layers

    def toggle(layer: Layer) -> None:
        session.show_layer(layer, not shown(layer))

    yield Action("View", "Zoom in", "+ = Ctrl++", partial(board.zoom_by, 1.25))
    yield Action("View", "Zoom out", "- Ctrl+-", partial(board.zoom_by, 0.8))
    yield Action("View", "Fit the table", "F", board.fit)
    yield Action("View", "Turn the view to the next seat", "Ctrl+R", lambda: board.turn_to(board.quarter_turns + 1))
    for number, layer in enumerate(Layer, 1):
        yield Action(
            "View/Layers", f"Show {layer}", f"Ctrl+{number}", partial(toggle, layer), checked=partial(shown, layer)
        )
    yield Action(
        "View", "Show centimetres", "Ctrl+M", window.toggle_units, checked=lambda: session.units is Units.CENTIMETRES
    )
    yield Action("View", "Next panel", "F6", screen.next_panel)
    yield Action("View", "Past turns…", "Ctrl+H", partial(run_errand, screen, Errand.PAST_TURNS))
    yield Action("View", "Table display", "F11", window.toggle_table_display, checked=lambda: window.table_display_on)


def _help(window: "Window") -> Iterator[Action]:
    credits_ = "\n\n".join(f"{built_in(rules).name}\n{built_in(rules).credit}" for rules in Rules)
    about = f"Threeway Board {__version__}\n\n{credits_}\n\nUnofficial: you need the games’ own rulebooks."
    yield Action("Help", "About", "F1", partial(tell, window, about), anywhere=True)
