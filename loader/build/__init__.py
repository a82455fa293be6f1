"""Building semantic objects from the grids that were taken."""
