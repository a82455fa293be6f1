-- Format 2: SQLite's own part.

CREATE INDEX ontoload_authors_name ON ontoload_authors (name);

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
