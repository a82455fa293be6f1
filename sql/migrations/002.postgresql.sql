-- Format 2: PostgreSQL's own part.

CREATE INDEX ontoload_authors_name ON ontoload_authors USING hash (name);

CREATE VIEW ontoload_history AS
SELECT k.run_id, k.changed_at, t.table_name, h.row_id + h.later AS row_id, h.change, m.name AS column_name,
       h.edit ->> 2 AS old_value,
       h.edit ->> 3 AS new_value,
       a.name AS source, nullif(a.snapshot, '') AS snapshot,
       (h.edit ->> 1)::integer AS position,
       k.id AS commit_id,
       extract(epoch FROM now() - k.changed_at)::double precision / 86400 AS days_ago
FROM (
    SELECT c.row_id, c.class_id, c.commit_id, c.change, c.author_id, later, edit
    FROM ontoload_changes c
    CROSS JOIN LATERAL generate_series(0, c.row_count - 1) AS later
    LEFT JOIN LATERAL jsonb_array_elements(c.edits::jsonb) AS edit ON true
) h
JOIN ontoload_commits k ON k.id = h.commit_id
JOIN ontoload_classes t ON t.id = h.class_id
LEFT JOIN ontoload_members m ON m.id = (h.edit ->> 0)::integer
LEFT JOIN ontoload_authors a ON a.id = coalesce((h.edit ->> 5)::bigint, (h.edit ->> 4)::bigint, h.author_id)
WHERE h.edit IS NULL OR m.id IS NOT NULL;
