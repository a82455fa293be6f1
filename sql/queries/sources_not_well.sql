-- The sources that have failed or drifted, and since when.
SELECT source, state, reason, records, previous_records, last_ok_at
FROM ontoload_health
WHERE state <> 'ok'
ORDER BY state DESC, source;
