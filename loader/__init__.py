"""Load HTML pages into SQL, guided by an ontology."""
