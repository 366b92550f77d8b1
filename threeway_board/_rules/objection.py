"""The program advises and players decide."""

from threeway_board._model.game import Game


class Objection(Exception):
    """An action breaks a rule. `anyway` is the game if the players do it regardless."""

    def __init__(self, reason: str, anyway: Game) -> None:
        super().__init__(reason)
        self.anyway = anyway


def unless(reason: str | None, game: Game) -> Game:
    """The game after an action, unless there is a reason to object to it."""
    if reason:
        raise Objection(reason, game.logged(f"Warning overridden: {reason}"))
    return game
