"""Advice about movement: runs for the treasures, who can catch them, and which sectors to pick."""
