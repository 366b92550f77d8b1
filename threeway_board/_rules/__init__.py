"""The rules: functions from Game to Game, and questions about a Game."""
