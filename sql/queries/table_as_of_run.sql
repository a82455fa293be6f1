-- A table as it was when a run ended, as text, with its withdrawn rows. Put in your own run, table and columns.
-- A value is what the first later change found there, or else what the row holds now.
WITH later AS (
    SELECT row_id, change, column_name, old_value, commit_id,
           row_number() OVER (PARTITION BY row_id ORDER BY commit_id) AS of_row,
           row_number() OVER (PARTITION BY row_id, column_name ORDER BY commit_id) AS of_column,
           min(CASE WHEN change = 'withdrawn' THEN commit_id END) OVER (PARTITION BY row_id) AS withdrawn_in
    FROM ontoload_history
    WHERE table_name = 'products' AND commit_id > (SELECT coalesce(max(id), 0) FROM ontoload_commits WHERE run_id <= 1)
),
present AS (
    SELECT id FROM products WHERE id NOT IN (SELECT row_id FROM later)
    UNION
    SELECT row_id FROM later WHERE of_row = 1 AND change <> 'added'
),
was AS (
    SELECT * FROM later WHERE of_column = 1 AND commit_id <= coalesce(withdrawn_in, commit_id)
)
SELECT present.id,
       CASE WHEN name.row_id IS NULL THEN CAST(today.name AS text) ELSE name.old_value END AS name,
       CASE WHEN price.row_id IS NULL THEN CAST(today.price AS text) ELSE price.old_value END AS price
FROM present
LEFT JOIN products today ON today.id = present.id AND today.id NOT IN (SELECT row_id FROM later WHERE change = 'withdrawn')
LEFT JOIN was name ON name.row_id = present.id AND name.column_name = 'name'
LEFT JOIN was price ON price.row_id = present.id AND price.column_name = 'price'
ORDER BY present.id;
