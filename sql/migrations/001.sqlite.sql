-- Format 1: SQLite's own part.

CREATE UNIQUE INDEX ontoload_sources_name ON ontoload_sources (name, snapshot, scope_id);

CREATE TABLE ontoload_identities (
    row_id   INTEGER NOT NULL,
    class_id INTEGER NOT NULL,
    key_hash BLOB NOT NULL UNIQUE,
    spelling TEXT NOT NULL,
    PRIMARY KEY (row_id, class_id)
) WITHOUT ROWID;

CREATE VIEW ontoload_provenance AS
SELECT t.table_name, c.row_id, m.name AS column_name,
       json_extract(cell.value, '$[1]') AS value,
       s.name AS source, nullif(s.snapshot, '') AS snapshot,
       coalesce(json_extract(cell.value, '$[7]'), c.page_table) AS page_table,
       json_extract(cell.value, '$[4]') AS page_row,
       json_extract(cell.value, '$[5]') AS page_column,
       json_extract(cell.value, '$[2]') AS raw,
       json_extract(cell.value, '$[6]') AS unit,
       json_extract(cell.value, '$[3]') AS evidence,
       s.loaded_run AS run_id
FROM ontoload_claims c
JOIN ontoload_classes t ON t.id = c.class_id
JOIN ontoload_sources s ON s.id = c.source_id
JOIN json_each(c.cells) cell
JOIN ontoload_members m ON m.id = json_extract(cell.value, '$[0]');
