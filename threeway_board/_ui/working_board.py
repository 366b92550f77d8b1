"""The board on screen: shows the session's picture and hands the pointer to the tool in use."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent

from threeway_board._pictures.canvas import Canvas, rect_of
from threeway_board._pictures.layers import MARGINS, Painter
from threeway_board._pictures.picture import Picture
from threeway_board._ui.board.scene import BoardScene
from threeway_board._ui.board.view import PanZoomView
from threeway_board._ui.session import Session
from threeway_board._ui.tools.tool import Pointer, Tool

_SETTLE_MS = 150  # without zooming, before the bases are drawn afresh


class Board(PanZoomView):
    pointed = Signal(object)  # the Point under the pointer

    def __init__(self, session: Session, tool: Tool) -> None:
        super().__init__("Board", MARGINS)
        self._session, self.tool = session, tool
        scene = BoardScene(lambda: session.picture, self)
        self.own_painters: Sequence[Painter] = ()  # the scenario's own
        scene.add_layer(self._paint_on_top)
        self.setScene(scene)
        self.setAcceptDrops(False)  # so that a dropped file reaches the window
        self._stamps = scene.stamps
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._settle)
        session.redrawn.connect(self._redraw)

    def _paint_on_top(self, canvas: Canvas, picture: Picture) -> None:
        for paint in (*self.own_painters, self.tool.paint):
            paint(canvas, picture)

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        self._stamps.zooming = True
        self._settling.start()
        super().zoom_by(factor, anchor)

    def _settle(self) -> None:
        self._stamps.zooming = False
        self.viewport().update()

    def _redraw(self) -> None:
        self.frame(rect_of(self._session.game.table.box))
        self.viewport().update()

    def _pointer(self, event: QMouseEvent) -> Pointer:
        self.viewport().update()
        return Pointer(
            self.point_at(event.position()),
            pixel=1 / self.zoom,
            shift=bool(event.modifiers() & (Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier)),
            snapping=not event.modifiers() & Qt.KeyboardModifier.AltModifier,
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.tool.press(self._pointer(event))
        elif event.button() is Qt.MouseButton.RightButton:
            self.tool.right_press(self._pointer(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.tool.double_click(self._pointer(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event)
        self.tool.pointer = pointer
        self.tool.glide(pointer)
        self.pointed.emit(pointer.point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.tool.release(self._pointer(event))

    def leaveEvent(self, event: QEvent) -> None:
        self.tool.pointer = None
        self.viewport().update()
