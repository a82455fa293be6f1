"""Grids and a model into semantic objects, with evidence. Knows nothing of the DOM, RDF or SQL."""
