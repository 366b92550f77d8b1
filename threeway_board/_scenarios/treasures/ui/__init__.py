"""What Race for the Treasures adds to the window."""
