-- All that has happened to one row. Put in your own table and id.
SELECT changed_at, run_id, change, column_name, old_value, new_value, source
FROM ontoload_history
WHERE table_name = 'products' AND row_id = 1
ORDER BY commit_id, column_name, position;
