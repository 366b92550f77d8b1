"""Pictures and pages made from a game."""
