"""Tables: from cells laid out in slots to the grids that they could be read as."""
