"""Shapes and distances on a flat table, in inches. Knows nothing of games."""
