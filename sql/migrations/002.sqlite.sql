-- Format 2: SQLite's own part.

CREATE INDEX ontoload_authors_name ON ontoload_authors (name);

-- On the right of a LEFT JOIN, SQLite computes the whole of any view that joins tables. So ontoload_provenance is a view
-- of one table, which has a row for each cell of each claim and nothing but its place.
CREATE TABLE ontoload_cells (
    row_id    INTEGER NOT NULL,
    source_id INTEGER NOT NULL,
    position  INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    class_id  INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    PRIMARY KEY (row_id, source_id, position, number)
) WITHOUT ROWID;

INSERT INTO ontoload_cells
SELECT c.row_id, c.source_id, c.position, cell.key, c.class_id, json_extract(cell.value, '$[0]')
FROM ontoload_claims c, json_each(c.cells) cell;

CREATE TRIGGER ontoload_cells_added AFTER INSERT ON ontoload_claims BEGIN
    INSERT INTO ontoload_cells
    SELECT new.row_id, new.source_id, new.position, key, new.class_id, json_extract(value, '$[0]') FROM json_each(new.cells);
END;

CREATE TRIGGER ontoload_cells_removed AFTER DELETE ON ontoload_claims BEGIN
    DELETE FROM ontoload_cells WHERE row_id = old.row_id AND source_id = old.source_id AND position = old.position;
END;

DROP INDEX ontoload_claims_source;
CREATE INDEX ontoload_claims_source ON ontoload_claims (source_id, position);

DROP VIEW ontoload_provenance;
CREATE VIEW ontoload_provenance AS
SELECT table_name, row_id, column_name,
       json_extract(cells, path || '[1]') AS value,
       source, snapshot,
       coalesce(json_extract(cells, path || '[7]'), page_table) AS page_table,
       json_extract(cells, path || '[4]') AS page_row,
       json_extract(cells, path || '[5]') AS page_column,
       json_extract(cells, path || '[2]') AS raw,
       json_extract(cells, path || '[6]') AS unit,
       json_extract(cells, path || '[3]') AS evidence,
       run_id
FROM (
    SELECT row_id, '$[' || number || ']' AS path,
           (SELECT table_name FROM ontoload_classes WHERE id = v.class_id) AS table_name,
           (SELECT name FROM ontoload_members WHERE id = v.member_id) AS column_name,
           (SELECT name FROM ontoload_sources WHERE id = v.source_id) AS source,
           (SELECT nullif(snapshot, '') FROM ontoload_sources WHERE id = v.source_id) AS snapshot,
           (SELECT loaded_run FROM ontoload_sources WHERE id = v.source_id) AS run_id,
           (SELECT cells FROM ontoload_claims WHERE source_id = v.source_id AND position = v.position) AS cells,
           (SELECT page_table FROM ontoload_claims WHERE source_id = v.source_id AND position = v.position) AS page_table
    FROM ontoload_cells v
);

CREATE VIEW ontoload_history AS
SELECT k.run_id, k.changed_at, t.table_name, c.row_id + later.key AS row_id, c.change, m.name AS column_name,
       json_extract(edit.value, '$[2]') AS old_value,
       json_extract(edit.value, '$[3]') AS new_value,
       a.name AS source, nullif(a.snapshot, '') AS snapshot,
       json_extract(edit.value, '$[1]') AS position,
       k.id AS commit_id,
       julianday('now') - julianday(k.changed_at) AS days_ago
FROM ontoload_commits k
JOIN ontoload_changes c ON c.commit_id = k.id
JOIN ontoload_classes t ON t.id = c.class_id
-- Not every SQLite has generate_series. The keys of an array of row_count zeros count as well.
JOIN json_each('[0' || replace(hex(zeroblob(c.row_count - 1)), '00', ',0') || ']') later
LEFT JOIN json_each(c.edits) edit
LEFT JOIN ontoload_members m ON m.id = json_extract(edit.value, '$[0]')
LEFT JOIN ontoload_authors a
    ON a.id = coalesce(json_extract(edit.value, '$[5]'), json_extract(edit.value, '$[4]'), c.author_id)
WHERE edit.value IS NULL OR m.id IS NOT NULL;
