"""The one card that says what happens next and who does it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from threeway_board._model.memo import remember_last
from threeway_board._model.words import shortened
from threeway_board._pictures import theme
from threeway_board._rules import referee
from threeway_board._rules.action import Action
from threeway_board._rules.card import Card, Choice, Errand
from threeway_board._ui.desk import Desk
from threeway_board._ui.menus import Item
from threeway_board._ui.session import Session
from threeway_board._ui.widgets import button, column, empty, fill, framed, label, row, yielding

_ROW_LETTERS = 34  # of button text that fit across the card


_card = remember_last(referee.card)


class TurnCard(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._session = session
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
    def card(self) -> Card:
        return _card(self._session.game, self._session.units)

    def items(self, desk: Desk) -> Iterator[Item]:
        """The tool in hand is offered Enter and the digits first."""

        def number(digit: int) -> None:
            if not (digit in desk.tool.numbers and desk.tool.number(digit)):
                self.roll(digit)

        def confirm() -> None:
            if not desk.tool.confirm():
                self.choose(None)

        yield Item("Game", "Next step", "Return Enter", confirm)
        for digit in range(1, 10):
            yield Item("Game/Die or number", str(digit), str(digit), partial(number, digit))
        yield Item("Game/Die or number", "Roll an on-screen die", "0", self.roll_on_screen)
        for digit in range(1, 7):
            yield Item("Game/Turn card", f"Button {digit}", f"Alt+{digit}", partial(self.choose, digit - 1))

    def roll(self, die: int) -> None:
        if die <= len(self._dice) and (roll := self.card.rolled(die)):
            self._session.apply(roll)

    def roll_on_screen(self) -> None:
        if self.card.die is None and (roll := self.card.rolled(self._session.game.dice.next_die, on_screen=True)):
            self._session.apply(roll)

    def choose(self, index: int | None) -> None:
        """None is the main choice."""
        card = self.card
        choice = card.main if index is None else next(iter(card.others[index:]), None)
        if choice and isinstance(choice.do, Errand):
            self._session.wanted.emit(choice.do)
        elif choice and isinstance(choice.do, Action):
            self._session.apply(choice.do)

    def _refresh(self) -> None:
        card = self.card
        self._stage.setText(referee.heading(self._session.game, card).upper())
        self._title.setText(card.title)
        self._lines.setText("\n".join(card.lines))
        self._lines.setVisible(bool(card.lines))
        self._symbol.setVisible(card.player is not None)
        if card.player is not None:
            self._symbol.setPixmap(theme.player_icon(card.player).pixmap(18, 18))
        self._dice_row.setVisible(card.roll is not None)
        self._throw.setEnabled(card.die is None)
        for die, widget in enumerate(self._dice, 1):
            widget.setChecked(die == card.die)
        self._offer(card)

    def _offer(self, card: Card) -> None:
        choices: list[tuple[int | None, Choice]] = [*enumerate(card.others)]
        choices += [(None, card.main)] if card.main else []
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
