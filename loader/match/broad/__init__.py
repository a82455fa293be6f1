"""Matching under a broad ontology, such as a published one, in which most words are the term of something."""
