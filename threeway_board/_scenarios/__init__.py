"""One folder for each scenario. General code reaches them only through the registry."""
