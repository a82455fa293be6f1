-- Format 1: PostgreSQL's own part.

-- A hash index takes a URL of any length. The write lock keeps sources unique.
CREATE INDEX ontoload_sources_name ON ontoload_sources USING hash (name);

CREATE TABLE ontoload_identities (
    row_id   BIGINT NOT NULL,
    class_id INTEGER NOT NULL,
    key_hash BYTEA NOT NULL UNIQUE,
    spelling TEXT NOT NULL,
    PRIMARY KEY (row_id, class_id)
);

CREATE VIEW ontoload_provenance AS
SELECT t.table_name, c.row_id, m.name AS column_name,
       cell ->> 1 AS value,
       s.name AS source, nullif(s.snapshot, '') AS snapshot,
       coalesce(cell ->> 7, c.page_table) AS page_table,
       (cell ->> 4)::integer AS page_row,
       (cell ->> 5)::integer AS page_column,
       cell ->> 2 AS raw,
       cell ->> 6 AS unit,
       cell ->> 3 AS evidence,
       s.loaded_run AS run_id
FROM ontoload_claims c
JOIN ontoload_classes t ON t.id = c.class_id
JOIN ontoload_sources s ON s.id = c.source_id
CROSS JOIN LATERAL jsonb_array_elements(c.cells::jsonb) AS cell
JOIN ontoload_members m ON m.id = (cell ->> 0)::integer;
