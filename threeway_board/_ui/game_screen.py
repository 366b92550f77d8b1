"""The board with its tools above and its panels beside it."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QFrame, QMenu, QScrollArea, QSizePolicy, QStackedWidget, QTabWidget, QToolButton

from threeway_board._rules.prompt import Errand
from threeway_board._rules.referee import is_race
from threeway_board._ui.board.board import Board
from threeway_board._ui.dialogs.form import choose_file
from threeway_board._ui.errands import run_errand
from threeway_board._ui.panels.armies import ArmyTree
from threeway_board._ui.panels.log import LogList
from threeway_board._ui.panels.players import PlayerCards
from threeway_board._ui.panels.rulings import RulingList
from threeway_board._ui.panels.score import ScoreList
from threeway_board._ui.panels.turn_card import TurnCard
from threeway_board._ui.panels.unit import UnitNotes
from threeway_board._ui.session import Session
from threeway_board._ui.tools.arrive import ArriveTool
from threeway_board._ui.tools.block import BlockTool
from threeway_board._ui.tools.kill import KillTool
from threeway_board._ui.tools.measure import MeasureTool
from threeway_board._ui.tools.move import MoveTool
from threeway_board._ui.tools.photo import PhotoTool
from threeway_board._ui.tools.sectors import SectorsTool
from threeway_board._ui.tools.terrain import TerrainTool
from threeway_board._ui.tools.tool import Tool
from threeway_board._ui.widgets import action_button, column, fill, framed, row

TOOLS: tuple[type[Tool], ...] = (
    MoveTool,
    MeasureTool,
    SectorsTool,
    ArriveTool,
    BlockTool,
    KillTool,
    TerrainTool,
    PhotoTool,
)
_SIDEBAR_WIDTH = 350


class GameScreen(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.mover, self.measurer, self.arriver = MoveTool(session), MeasureTool(session), ArriveTool(session)
        self.driller, photographer = BlockTool(session), PhotoTool(session)
        photographer.wants_a_photo.connect(self.choose_photo)
        named = self.mover, self.measurer, self.arriver, self.driller, photographer
        made: dict[type[Tool], Tool] = {type(tool): tool for tool in named}
        self._tools = {kind: made.get(kind) or kind(session) for kind in TOOLS}
        self._options = QStackedWidget()
        self._options.setFixedHeight(38)
        self._options.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for tool in self._tools.values():
            self._options.addWidget(tool)
            tool.done_with_options.connect(lambda: self.use(type(self.tool)))
        self.board = Board(session, self.mover)
        self.card = TurnCard(session, partial(run_errand, self))
        self._last_selection = session.selection
        self._wanted_on_board: Errand | None = None
        self.players = PlayerCards(partial(run_errand, self, Errand.SETTLE))
        self.armies = ArmyTree(session)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Panels")
        self.tabs.addTab(self.armies, "Armies")
        self._unit_tab = self.tabs.addTab(UnitNotes(session), "Unit")
        self.tabs.addTab(ScoreList(session), "Score")
        self.tabs.addTab(LogList(session), "Log")
        self.tabs.addTab(RulingList(session), "Rulings")
        self.tabs.setMinimumHeight(90)
        self.tabs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._toolbar = row(spacing=4, margin=(12, 5))
        # It scrolls only on a screen too short for the cards, rather than push the window off it.
        panels = QScrollArea(widgetResizable=True)
        stacked = column(self.card, self.players, self.tabs, margin=(10, 6))
        stacked.setStretchFactor(self.tabs, 1)
        panels.setWidget(framed(stacked))
        panels.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        panels.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        sidebar = framed(column(panels), "sidebar")
        sidebar.setFixedWidth(_SIDEBAR_WIDTH)
        body = row(column(self._options, self.board, spacing=0), sidebar, spacing=0)
        self.setLayout(column(framed(self._toolbar, "bar"), body, spacing=0))
        session.opened.connect(self._begin)
        session.changed.connect(self._follow_card)
        session.changed.connect(self._refresh)
        session.redrawn.connect(lambda: self.players.display(session.picture.game, session.units))

    def equip(self, actions: Mapping[str, QAction], layers: QMenu, context: QMenu) -> None:
        """Put buttons for the commonest actions above the board."""
        for kind in TOOLS:
            actions[kind.title].setIconText(f"{kind.title}  {kind.key}")
        short = {"Zoom out": "−", "Fit the table": "Fit", "Zoom in": "+", "Add models…": "Add models"}
        for name, words in short.items():
            actions[name].setIconText(words)
        layers_button = action_button(layers.menuAction(), "flat")
        layers_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._tool_buttons = {kind: action_button(actions[kind.title]) for kind in TOOLS}
        fill(self._toolbar, self._tool_buttons.values())
        fill(self._toolbar, [action_button(actions[name], "flat") for name in ("Undo", "Redo", *short)])
        fill(self._toolbar, [layers_button, None])
        for widget in (self.board, self.armies):

            def pop_up(at: QPoint, widget: Board | ArmyTree = widget) -> None:
                context.popup(widget.viewport().mapToGlobal(at))

            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            widget.customContextMenuRequested.connect(pop_up)

    @property
    def tool(self) -> Tool:
        return self.board.tool

    def use(self, kind: type[Tool]) -> None:
        if type(self.tool) is not kind:
            self.tool.cancel()
            self._tools[kind].pointer = self.tool.pointer
            self.board.tool = self._tools[kind]
            self._options.setCurrentWidget(self.tool)
            self.tool.activate()
        self.board.setFocus()
        self.session.show()

    def place(self, unit_id: int) -> None:
        tab = self.tabs.currentIndex()
        self.use(MoveTool)
        self.mover.place(unit_id)
        self.tabs.setCurrentIndex(tab)

    def choose_photo(self) -> None:
        kinds = ["Photographs (*.jpg *.jpeg *.png *.webp *.heic *.heif *.JPG *.JPEG *.PNG *.HEIC)", "All files (*)"]
        choose_file(self, "Open a photograph", kinds, self.open_photo)

    def open_photo(self, source: Path | QImage) -> None:
        from threeway_board._ui.dialogs.photo import open_photo

        open_photo(self, self.session, source, partial(self.use, PhotoTool))

    def nudge(self, right: int, down: int, inches: float) -> None:
        """Arrows follow the screen however the view is turned, and pan when nothing is selected."""
        step = self.board.in_scene(QPointF(right, down)) * self.board.zoom
        if not self.tool.nudge(round(step.x()) * inches, round(step.y()) * inches):
            self.board.pan_by(QPointF(right, down) * -60)

    def number(self, number: int) -> None:
        if not (number in self.tool.numbers and self.tool.number(number)):
            self.card.roll(number)

    def confirm(self) -> None:
        if not self.tool.confirm():
            self.card.choose(None)

    def hint(self) -> str:
        if self.tool is self.mover and (wanted := self.card.prompt.on_board):
            return f"Press {'S' if wanted is Errand.SECTORS else 'A'} to choose on the board"
        return self.tool.hint()

    def next_panel(self) -> None:
        """The first press takes the keyboard to the panels, and Esc brings it back."""
        if self.tabs.currentWidget().hasFocus():
            shown = [index for index in range(self.tabs.count()) if self.tabs.isTabVisible(index)]
            self.tabs.setCurrentIndex(shown[(shown.index(self.tabs.currentIndex()) + 1) % len(shown)])
        self.tabs.currentWidget().setFocus()

    def escape(self) -> None:
        if not self.tool.cancel():
            self.session.select([])
        self.board.setFocus()
        self.session.show()

    def _follow_card(self) -> None:
        """Pick up the tool that the step needs, and put it down again afterwards."""
        wanted, before = self.card.prompt.on_board, self._wanted_on_board
        self._wanted_on_board = wanted
        if wanted and wanted is not before:
            run_errand(self, wanted)
        elif before and not wanted:
            self.use(MoveTool)

    def _begin(self) -> None:
        self._wanted_on_board = self.card.prompt.on_board
        race = is_race(self.session.game)
        self.tabs.setCurrentIndex(0)
        self.tabs.setTabVisible(self._unit_tab, race)
        for kind, tool_button in self._tool_buttons.items():
            tool_button.setVisible(kind.suits(self.session.game))
        self.board.fit()
        self.use(MoveTool)

    def _refresh(self) -> None:
        # Picking a block on the board shows its routes. Picking or placing from the list leaves the list up.
        picked = self.session.selection not in (self._last_selection, frozenset())
        self._last_selection = self.session.selection
        if picked and self.board.hasFocus() and self.tabs.currentWidget() is self.armies:
            self.tabs.setCurrentIndex(self._unit_tab if is_race(self.session.game) else 0)
        self.tool.refresh()
