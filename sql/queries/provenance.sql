-- Every value that a source gave, and the cell that it came from.
-- To follow one row, add a line such as: WHERE table_name = 'products' AND row_id = 1
SELECT table_name, row_id, column_name, value, raw, unit, evidence,
       source, snapshot, page_table, page_row, page_column, run_id
FROM ontoload_provenance
ORDER BY table_name, row_id, column_name, source, snapshot, page_table, page_row;
