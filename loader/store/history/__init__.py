"""What became of each row: the entries behind `ontoload_history`. See docs/database.md."""
