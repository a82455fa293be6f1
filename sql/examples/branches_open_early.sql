-- The branches that open before nine.
SELECT name, kind, city, state, opens
FROM branches
WHERE opens < '09:00:00'
ORDER BY opens, name;
