-- What was refused, the commonest first, with one example of each kind.
SELECT code, table_name, attribute, count(*) AS rejects, count(DISTINCT source) AS sources, min(raw) AS example
FROM ontoload_rejects
GROUP BY code, table_name, attribute
ORDER BY count(*) DESC, code, table_name, attribute;
