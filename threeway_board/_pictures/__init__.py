"""Pictures and pages made from a game. The window's board uses the same painters."""
