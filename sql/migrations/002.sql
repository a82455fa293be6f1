-- Format 2: what SQLite and PostgreSQL share. It adds history, health and warnings, and changes no stored row.

ALTER TABLE ontoload_runs ADD COLUMN degraded BIGINT NOT NULL DEFAULT 0;

ALTER TABLE ontoload_scopes ADD COLUMN heir INTEGER;  -- a later scope that has all its classes

-- What the latest schema said of each class. Null until one is loaded.
ALTER TABLE ontoload_classes ADD COLUMN class_name TEXT;
ALTER TABLE ontoload_classes ADD COLUMN base_id INTEGER;
ALTER TABLE ontoload_classes ADD COLUMN successor_id INTEGER;  -- a class that seems to be this one, renamed

-- The `// renamed` lines of schemas that the tables have followed.
CREATE TABLE ontoload_renamings (noted_at TEXT PRIMARY KEY);

ALTER TABLE ontoload_identities ADD COLUMN variants TEXT;  -- JSON: the later spellings that tell it from a namesake

-- The latest attempt.
ALTER TABLE ontoload_sources ADD COLUMN seen_at TIMESTAMP WITH TIME ZONE;
ALTER TABLE ontoload_sources ADD COLUMN read_at BIGINT NOT NULL DEFAULT 0;  -- microseconds, to order readings by
-- The latest good load.
ALTER TABLE ontoload_sources ADD COLUMN ok_at TIMESTAMP WITH TIME ZONE;
ALTER TABLE ontoload_sources ADD COLUMN changed_at TIMESTAMP WITH TIME ZONE;
ALTER TABLE ontoload_sources ADD COLUMN previous_objects INTEGER;
ALTER TABLE ontoload_sources ADD COLUMN lost TEXT;  -- JSON: the ids of the members that have drifted
ALTER TABLE ontoload_sources ADD COLUMN ending TEXT;

UPDATE ontoload_sources SET
    seen_at = (SELECT started FROM ontoload_runs WHERE id = last_run),
    ok_at = (SELECT started FROM ontoload_runs
             WHERE id = CASE WHEN ontoload_sources.outcome = 'failed' THEN loaded_run ELSE last_run END),
    changed_at = (SELECT started FROM ontoload_runs WHERE id = changed_run);

CREATE INDEX ontoload_sources_read ON ontoload_sources (read_at);
CREATE INDEX ontoload_sources_origin ON ontoload_sources (substr(origin, 1, 500));  -- a URL may be too long whole

CREATE TABLE ontoload_notices (
    source_id BIGINT NOT NULL,
    run_id    INTEGER NOT NULL,
    position  INTEGER NOT NULL,
    code      TEXT NOT NULL,
    message   TEXT NOT NULL,
    PRIMARY KEY (source_id, run_id, position)
);

-- What each schema's latest load warned of the tables as a whole.
CREATE TABLE ontoload_cautions (
    scope_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    run_id   INTEGER NOT NULL,
    code     TEXT NOT NULL,
    message  TEXT NOT NULL,
    PRIMARY KEY (scope_id, position)
);

-- Of each object that many sources claim. It can be derived from the claims.
CREATE TABLE ontoload_summaries (
    row_id   BIGINT NOT NULL,
    class_id INTEGER NOT NULL,
    summary  TEXT NOT NULL,  -- JSON: the winning values, all the values given, the best rank, and the values' authors
    PRIMARY KEY (row_id, class_id)
);

-- The sources that history names. They outlive their rows in ontoload_sources, so that `forget` still finds them.
CREATE TABLE ontoload_authors (
    id       BIGINT PRIMARY KEY,
    name     TEXT NOT NULL,
    snapshot TEXT NOT NULL,
    origin   TEXT
);
CREATE INDEX ontoload_authors_origin ON ontoload_authors (substr(origin, 1, 500));

-- The transactions that changed rows, in the order of their commits.
CREATE TABLE ontoload_commits (
    id         BIGINT PRIMARY KEY,
    run_id     INTEGER NOT NULL,
    changed_at TIMESTAMP WITH TIME ZONE NOT NULL
);
CREATE INDEX ontoload_commits_run ON ontoload_commits (run_id);

CREATE TABLE ontoload_changes (
    row_id    BIGINT NOT NULL,
    commit_id BIGINT NOT NULL,
    author_id BIGINT,            -- of added rows
    class_id  INTEGER NOT NULL,
    row_count INTEGER NOT NULL,  -- new rows whose ids follow one another share an entry
    change    TEXT NOT NULL,
    edits     TEXT NOT NULL      -- JSON: [[member id, position, old value, new value, old author, new author], ...]
);
CREATE INDEX ontoload_changes_object ON ontoload_changes (row_id, class_id, commit_id);
CREATE INDEX ontoload_changes_commit ON ontoload_changes (commit_id);

-- Each source's latest attempt under each schema. A page that later snapshots of its list or archive lack is past mending.
CREATE VIEW ontoload_attempts AS
SELECT id, name, CASE WHEN NOT is_past THEN message END AS message, last_run, is_past,
       CASE WHEN is_past THEN 'ok' WHEN outcome = 'failed' THEN 'failed' WHEN lost IS NOT NULL THEN 'degraded' ELSE 'ok' END
           AS state
FROM (
    SELECT s.id, s.name, s.message, s.last_run, s.outcome, s.lost,
           s.snapshot <> '' AND s.origin IS NOT NULL
               AND s.last_run < max(s.last_run) OVER (PARTITION BY coalesce(s.origin, s.name), coalesce(c.heir, c.id))
               AS is_past,
           row_number() OVER (PARTITION BY s.name, coalesce(c.heir, c.id) ORDER BY s.last_run DESC, s.id DESC) AS age
    FROM ontoload_sources s
    JOIN ontoload_scopes c ON c.id = s.scope_id
) attempts
WHERE age = 1;

CREATE VIEW ontoload_health AS
SELECT a.name AS source, a.state, a.message AS reason, s.objects AS records, s.previous_objects AS previous_records,
       s.last_ok_at, s.last_changed_at, s.last_seen_at, s.run_id
FROM (
    SELECT name, state, message,
           row_number() OVER (
               PARTITION BY name ORDER BY CASE state WHEN 'failed' THEN 0 WHEN 'degraded' THEN 1 ELSE 2 END, last_run DESC
           ) AS place
    FROM ontoload_attempts
) a
JOIN (
    SELECT name, objects, previous_objects,
           max(ok_at) OVER own AS last_ok_at,
           max(changed_at) OVER own AS last_changed_at,
           max(seen_at) OVER own AS last_seen_at,
           max(last_run) OVER own AS run_id,
           row_number() OVER (PARTITION BY name ORDER BY coalesce(loaded_run, 0) DESC) AS age
    FROM ontoload_sources
    WINDOW own AS (PARTITION BY name)
) s ON s.name = a.name AND s.age = 1
WHERE a.place = 1;

CREATE VIEW ontoload_warnings AS
SELECT a.name AS source, n.code, n.message, n.run_id
FROM ontoload_attempts a
JOIN ontoload_notices n ON n.source_id = a.id
WHERE NOT a.is_past AND n.run_id = (SELECT max(run_id) FROM ontoload_notices WHERE source_id = a.id)
UNION ALL
SELECT (SELECT min(name) FROM ontoload_sources WHERE scope_id = c.scope_id), c.code, c.message, c.run_id
FROM ontoload_cautions c
WHERE EXISTS (SELECT 1 FROM ontoload_sources WHERE scope_id = c.scope_id);
