"""The game as phones see it and play it. It knows no Qt, and is imported only once phones are switched on."""
