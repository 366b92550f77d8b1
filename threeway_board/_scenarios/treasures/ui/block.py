"""Advance, wheel and reform a ranked unit."""

import math
from collections.abc import Callable
from functools import partial
from typing import Literal

from threeway_board._geometry.base import Point
from threeway_board._model.army import Unit
from threeway_board._model.blocks import Frame, frame_of, standing_block
from threeway_board._model.game import Game
from threeway_board._pictures import theme
from threeway_board._pictures.canvas import Canvas
from threeway_board._pictures.picture import Picture
from threeway_board._rules.action import Action
from threeway_board._rules.moving import with_their_blocks
from threeway_board._rules.referee import card
from threeway_board._scenarios.treasures.actions.regiments import Advance, Reform
from threeway_board._ui.fields import Field
from threeway_board._ui.session import Session
from threeway_board._ui.tools.tool import Pointer, Tool
from threeway_board._ui.widgets import button, label, yielding

_Side = Literal[-1, 0, 1]
_ADVANCE: _Side = 0
_LEFT: _Side = -1
_RIGHT: _Side = 1


class BlockTool(Tool):
    title, key = "Block", "B"
    numbers = range(1, 10)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._origin: Point | None = None
        self._side: _Side = _ADVANCE
        self._inches = 0.0
        self._status = yielding(label(style="strong"))
        self.distance = Field("Distance", width=56)
        self._files = Field("Files", width=44)
        self.distance.returnPressed.connect(partial(self.go, _ADVANCE))
        self._files.returnPressed.connect(self._reform)
        ways = {"Advance": _ADVANCE, "Wheel left": _LEFT, "Wheel right": _RIGHT}
        self._controls = [
            self.distance,
            *(button(words, partial(self.go, side)) for words, side in ways.items()),
            self._files,
            button("Reform", self._reform),
        ]
        self.offer(
            self._status, label("Distance", "muted"), *self._controls[:4], label("Files", "muted"), *self._controls[4:]
        )
        session.edited.connect(self.cancel)

    def hint(self) -> str:
        return "Type a distance, drag the block to advance, or drag a front corner to wheel · C snaps to contact"

    @property
    def _unit(self) -> Unit | None:
        game, chosen = self.session.game, self.session.selected_unit
        return game.host(chosen.id) if chosen and standing_block(game, chosen.id) else None

    def _frame(self, game: Game) -> Frame | None:
        return frame_of(standing_block(game, unit.id)) if (unit := self._unit) else None

    def refresh(self) -> None:
        unit = self._unit
        self._status.setText(self.session.game.label(unit) if unit else "Click a block")
        self._files.setText(str(unit.files) if unit else "")
        for control in self._controls:
            control.setEnabled(unit is not None)

    def _order(self, action: Callable[[Unit], Action]) -> None:
        if unit := self._unit:
            self.session.apply(lambda: action(unit))
            self.done_with_options.emit()

    def go(self, side: _Side) -> None:
        self._order(lambda unit: Advance(unit.id, self.distance.coordinate(self.session.units), side))

    def _reform(self) -> None:
        self._order(lambda unit: Reform(unit.id, self._files.count(1)))

    def number(self, number: int) -> bool:
        """A digit starts a distance, unless the card is waiting for a die."""
        if self._unit is None or card(self.session.game).roll:
            return False
        self.distance.setFocus()
        self.distance.setText(str(number))
        return True

    def cancel(self) -> bool:
        busy, self._origin = self._origin is not None, None
        if busy:
            self.session.preview(self.session.game)
        return busy

    def press(self, pointer: Pointer) -> None:
        game, frame = self.session.game, self._frame(self.session.game)
        held = [s for s in (_LEFT, _RIGHT) if frame and math.dist(frame.corner(s), pointer.point) < 1.5 * pointer.reach]
        model = pointer.model_in(game)
        if not held:
            self.session.select(with_their_blocks(game, [model.id] if model else []), model.id if model else 0)
        # Dragging one corner pivots the block on the other.
        self._side, self._inches = (_LEFT if held[0] == _RIGHT else _RIGHT) if held else _ADVANCE, 0.0
        self._origin = pointer.point if held or model else None

    def glide(self, pointer: Pointer) -> None:
        game, unit, frame = self.session.game, self._unit, self._frame(self.session.game)
        if self._origin is None or unit is None or frame is None:
            return
        if self._side == _ADVANCE:
            inches = pointer.point.seen_from(self._origin, frame.facing)[1]
        else:
            right, forward = pointer.point.seen_from(frame.corner(self._side), frame.facing)
            inches = math.atan2(forward, -self._side * right) * frame.width
        self._inches = pointer.tidy(inches)
        self.session.preview(Advance(unit.id, self._inches, self._side).apply(game))

    def release(self, pointer: Pointer) -> None:
        self.glide(pointer)
        dragged = self._origin is not None and math.dist(self._origin, pointer.point) > pointer.reach / 2
        self.cancel()
        if dragged:
            self._order(lambda unit: Advance(unit.id, self._inches, self._side))

    def paint(self, canvas: Canvas, picture: Picture) -> None:
        if frame := self._frame(picture.game):
            for side in (_LEFT, _RIGHT):
                canvas.circle(frame.corner(side), 4.5 * canvas.pixel, theme.GOLD, theme.BACKDROP)
            if self._origin and self._inches:
                words = f"{'Wheel' if self._side else 'Advance'} {picture.units.measured(self._inches)}"
                canvas.callout(frame.front, words, [f"Facing {frame.facing:.0f}°"], theme.TEXT, 40)
