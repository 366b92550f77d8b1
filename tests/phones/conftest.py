from tests.window.conftest import launch, player, themed

__all__ = ["launch", "player", "themed"]
