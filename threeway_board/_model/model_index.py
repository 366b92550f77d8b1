"""Where each model is in a game's tuple of them. Most edits replace models in place, and so share one index."""

from collections import deque
from collections.abc import Iterable

from threeway_board._model.army import Model

Models = tuple[Model, ...]


class ModelIndex:
    def __init__(self, models: Models) -> None:
        self.of_model = {model.id: place for place, model in enumerate(models)}
        self.widest = max((model.base.outer_radius for model in models), default=0.0)  # no base reaches farther
        self.of_unit: dict[int, list[int]] = {}
        for place, model in enumerate(models):
            self.of_unit.setdefault(model.unit, []).append(place)


_recent: deque[tuple[Models, ModelIndex]] = deque(maxlen=4)


def index_of(models: Models) -> ModelIndex:
    for known, index in _recent:
        if known is models:
            return index
    _recent.appendleft((models, ModelIndex(models)))
    return _recent[0][1]


def replaced(models: Models, changed: Iterable[Model]) -> Models:
    """With each changed model in the place of the one that has its id."""
    index, edited, alike = index_of(models), list(models), True
    for model in changed:
        if (place := index.of_model.get(model.id)) is not None:
            alike &= edited[place].unit == model.unit and edited[place].base is model.base
            edited[place] = model
    result = tuple(edited)
    if alike:
        _recent.appendleft((result, index))
    return result
