-- Every added row, changed value and withdrawn row of the last 24 hours, oldest first.
SELECT changed_at, table_name, row_id, change, column_name, old_value, new_value, source
FROM ontoload_history
WHERE days_ago <= 1
ORDER BY commit_id, table_name, row_id, column_name, position;
