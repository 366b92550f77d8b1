"""Race for the Treasures."""
