-- The hotels that were merged from more than one page.
SELECT hotels.name AS hotel, count(DISTINCT provenance.source) AS pages
FROM hotels
JOIN ontoload_provenance AS provenance ON provenance.table_name = 'hotels' AND provenance.row_id = hotels.id
GROUP BY hotels.id, hotels.name
HAVING count(DISTINCT provenance.source) > 1
ORDER BY hotels.name;
