"""A run over many sources: fetching, following links, reading pages in parallel, storing and counting."""
