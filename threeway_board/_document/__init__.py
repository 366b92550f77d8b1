"""The open game: its undo history, its file and its autosaves."""
