"""Building semantic objects from the regions that were taken."""
