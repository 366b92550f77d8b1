"""Place or correct models from a photograph."""

from PySide6.QtCore import Signal

from threeway_board._geometry.base import Footprint
from threeway_board._geometry.outline import contours, outline_of
from threeway_board._model.army import Model
from threeway_board._model.scenario import PHOTO
from threeway_board._pictures import theme
from threeway_board._pictures.canvas import Canvas
from threeway_board._pictures.picture import Picture
from threeway_board._rules.actions.disputes import LayPhoto
from threeway_board._rules.actions.positions import FixPosition
from threeway_board._rules.evidence import photo_uncertainty
from threeway_board._ui.session import Session
from threeway_board._ui.tools.tool import Pointer, Tool
from threeway_board._ui.widgets import button, label, yielding


class PhotoTool(Tool):
    title, key = "Photo", "P"
    wants_a_photo = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._status = yielding(label(style="strong"))
        self._remove = button("Remove it", lambda: session.apply(LayPhoto(None)))
        self.offer(self._status, button("Open a photo…", self.wants_a_photo.emit), self._remove)

    def hint(self) -> str:
        return "Choose a model, then lay the outline where its base meets the table, not on its head · M measures"

    def activate(self) -> None:
        self.session.show_layer(PHOTO)

    @property
    def _model(self) -> Model | None:
        return next((model for model in self.session.selected if model.loss is None), None)

    def refresh(self) -> None:
        game, model = self.session.game, self._model
        self._remove.setEnabled(game.photo is not None)
        if game.photo is None:
            self._status.setText("Open, drop or paste a photo of the table")
        else:
            stale = f"STALE: from turn {game.photo.turn}. " * (game.photo.turn < game.turn)
            self._status.setText(
                stale + (f"Click the base of {game.label(model)}" if model else "Click a model, or pick one in Armies")
            )

    def press(self, pointer: Pointer) -> None:
        game, photo, model = self.session.game, self.session.picture.photo, self._model
        if model is None or photo is None:
            self.session.select([hit.id] if (hit := pointer.model_in(game)) else [])
        elif not photo.covers.contains(pointer.point):
            self.session.say("The photograph does not cover that spot.")
        else:
            doubt = photo_uncertainty(game, photo, pointer.point)
            # A warband chosen as a whole is placed one model after another.
            self.session.select(set() if game.host(model.unit).files else self.session.selection - {model.id})
            self.session.apply(FixPosition(model.id, pointer.point, "photo", doubt, photo.turn))

    def paint(self, canvas: Canvas, picture: Picture) -> None:
        model, photo = self._model, picture.photo
        if model and photo and self.pointer and photo.covers.contains(point := self.pointer.point):
            outline = outline_of(Footprint(model.base, *point, model.place.facing if model.place else 0))
            canvas.polygon(contours([outline], 0)[0], None, theme.PLAYERS[model.player], 2)
            canvas.dot(point, theme.TEXT, 1.5)
            doubt = picture.units.measured(photo_uncertainty(picture.game, photo, point))
            below = model.base.outer_radius / canvas.pixel + 14
            canvas.text(point, f"± {doubt}", theme.TEXT, 12, True, below, plate=True)
