"""A document into grids of cells, each with its titles. Knows nothing of ontologies or SQL."""
