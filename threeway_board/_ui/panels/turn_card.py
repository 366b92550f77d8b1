"""The one card that says what happens next and who does it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from threeway_board._model.words import shortened
from threeway_board._rules import referee
from threeway_board._rules.prompt import Choice, Errand, Prompt, roll_on_screen
from threeway_board._ui import theme
from threeway_board._ui.session import Session
from threeway_board._ui.widgets import button, column, empty, fill, framed, label, row, yielding

_ROW_LETTERS = 34  # of button text that fit across the card


class TurnCard(QFrame):
    def __init__(self, session: Session, run_errand: Callable[[Errand], None]) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._session, self._run_errand = session, run_errand
        self._stage, self._symbol = label(style="heading"), label()
        self._title, self._lines = yielding(label(style="title", wrap=True)), yielding(label(style="muted", wrap=True))
        self._dice = [button(str(die), partial(self.roll, die), "die", checkable=True) for die in range(1, 7)]
        self._throw = button("Roll", self.roll_on_screen)
        self._throw.setToolTip("Roll an on-screen die (0)")
        self._dice_row = framed(row(*self._dice, self._throw, spacing=4))
        self._choices = column(spacing=4)
        parts = self._stage, row(self._symbol, self._title), self._lines, self._dice_row, self._choices
        self.setLayout(column(*parts, spacing=4, margin=(12, 8)))
        self._buttons_for: list[tuple[str, int | None]] = []
        session.changed.connect(self._refresh)

    @property
    def prompt(self) -> Prompt:
        return referee.prompt(self._session.game, self._session.units)

    def roll(self, die: int) -> None:
        if (on_die := self.prompt.on_die) and die <= len(self._dice):
            self._session.apply(f"Roll {die}", lambda game: on_die(game, die))

    def roll_on_screen(self) -> None:
        if (on_die := self.prompt.on_die) and self.prompt.die is None:
            self._session.apply("Roll", lambda game: roll_on_screen(game, on_die))

    def choose(self, index: int | None) -> None:
        """None is the main choice."""
        prompt = self.prompt
        choice = prompt.main if index is None else next(iter(prompt.others[index:]), None)
        if choice and isinstance(choice.do, Errand):
            self._run_errand(choice.do)
        elif choice and callable(choice.do):
            self._session.apply(choice.label, choice.do)

    def _refresh(self) -> None:
        prompt = self.prompt
        self._stage.setText(referee.heading(self._session.game, prompt).upper())
        self._title.setText(prompt.title)
        self._lines.setText("\n".join(prompt.lines))
        self._lines.setVisible(bool(prompt.lines))
        self._symbol.setVisible(prompt.player is not None)
        if prompt.player is not None:
            self._symbol.setPixmap(theme.player_icon(prompt.player).pixmap(18, 18))
        self._dice_row.setVisible(prompt.on_die is not None)
        self._throw.setEnabled(prompt.die is None)
        for die, widget in enumerate(self._dice, 1):
            widget.setChecked(die == prompt.die)
        self._offer(prompt)

    def _offer(self, prompt: Prompt) -> None:
        choices: list[tuple[int | None, Choice]] = [*enumerate(prompt.others)]
        choices += [(None, prompt.main)] if prompt.main else []
        wanted = [(choice.label, index) for index, choice in choices]
        if wanted == self._buttons_for:
            return
        self._buttons_for = wanted
        empty(self._choices)
        rows: list[list[QPushButton]] = [[]]
        for index, choice in choices:
            widget = self._button(index, choice)
            if (
                sum(len(each.text()) + (3 if each.icon().isNull() else 5) for each in rows[-1]) + len(widget.text())
                > _ROW_LETTERS + 3
            ):
                rows.append([])
            rows[-1].append(widget)
        fill(self._choices, [row(*widgets, spacing=4) for widgets in rows])

    def _button(self, index: int | None, choice: Choice) -> QPushButton:
        words = shortened(choice.label, _ROW_LETTERS)
        widget = button(
            f"{words}  ↵" if index is None else words, partial(self.choose, index), "primary" * (index is None)
        )
        widget.setAccessibleName(choice.label)
        widget.setToolTip("Enter" if index is None else f"Alt+{index + 1}")
        if choice.player is not None:
            widget.setIcon(theme.player_icon(choice.player))
        return widget
