"""The program advises and players decide."""

from threeway_board._model.game import Game


class Objection(Exception):
    """An action breaks a rule. It carries the game that would result, so no rule needs a "force" flag."""

    def __init__(self, reason: str, as_asked: Game) -> None:
        super().__init__(reason)
        self.as_asked = as_asked


def unless(reason: str | None, game: Game) -> Game:
    """The game after an action, unless there is a reason to object to it."""
    if reason:
        raise Objection(reason, game)
    return game
