"""The open game: its journal, its file and its autosaves."""
