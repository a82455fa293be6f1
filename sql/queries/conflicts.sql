-- Every value on which records disagree: who said what, and which was kept.
SELECT c.table_name, c.row_id, c.column_name, p.value,
       CASE WHEN p.value = c.kept THEN 'kept' ELSE 'outranked' END AS verdict,
       p.raw, p.source, p.snapshot, p.page_table, p.page_row
FROM ontoload_conflicts c
JOIN ontoload_provenance p
  ON p.table_name = c.table_name AND p.row_id = c.row_id AND p.column_name = c.column_name
ORDER BY c.table_name, c.row_id, c.column_name, verdict, p.source, p.page_table, p.page_row;
