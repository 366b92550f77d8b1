"""A third scenario, which shows all that one needs. General code has never heard of it."""
