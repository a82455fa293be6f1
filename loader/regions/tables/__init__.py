"""The regions that a table could be read as. `finder.py` is the way in."""
