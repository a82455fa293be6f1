"""What the ontology recognises in a text: terms, labels, known values, formats, patterns and keywords."""
