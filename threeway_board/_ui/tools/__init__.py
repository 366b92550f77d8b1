"""One small object for each thing the pointer can do on the board."""
