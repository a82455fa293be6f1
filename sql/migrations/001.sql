-- Format 1: what SQLite and PostgreSQL share. docs/database.md describes every table.

CREATE TABLE ontoload_format (
    version  INTEGER NOT NULL,
    revision INTEGER NOT NULL,  -- grows with each change to classes and members
    last_id  INTEGER NOT NULL   -- the last id given to a class or a member
);
INSERT INTO ontoload_format VALUES (0, 0, 0);

CREATE TABLE ontoload_runs (
    id              INTEGER PRIMARY KEY,
    command         TEXT NOT NULL,
    started         TIMESTAMP WITH TIME ZONE NOT NULL,
    finished        TIMESTAMP WITH TIME ZONE,
    outcome         TEXT NOT NULL,
    loaded          BIGINT NOT NULL DEFAULT 0,
    unchanged       BIGINT NOT NULL DEFAULT 0,
    failed          BIGINT NOT NULL DEFAULT 0,
    product_version TEXT NOT NULL,
    fingerprint     TEXT
);

CREATE TABLE ontoload_classes (
    id          INTEGER PRIMARY KEY,
    table_name  TEXT NOT NULL UNIQUE,
    last_row_id BIGINT NOT NULL
);

CREATE TABLE ontoload_members (
    id           INTEGER PRIMARY KEY,
    class_id     INTEGER NOT NULL REFERENCES ontoload_classes (id),
    name         TEXT NOT NULL,
    type         TEXT NOT NULL,
    length       INTEGER,
    in_key       BOOLEAN NOT NULL,
    target       TEXT,
    collection   TEXT,
    side_table   TEXT,
    owner_column TEXT,
    value_column TEXT,
    unit_of      TEXT,
    mirror       TEXT,
    UNIQUE (class_id, name)
);

CREATE TABLE ontoload_scopes (
    id      INTEGER PRIMARY KEY,
    classes TEXT NOT NULL  -- JSON: class ids, in order
);

CREATE TABLE ontoload_sources (
    id             BIGINT PRIMARY KEY,
    name           TEXT NOT NULL,
    snapshot       TEXT NOT NULL,  -- empty for none
    scope_id       INTEGER NOT NULL,
    -- The latest attempt.
    outcome        TEXT NOT NULL,
    message        TEXT,
    last_run       INTEGER NOT NULL,
    -- The latest good load.
    loaded_run     INTEGER,
    changed_run    INTEGER NOT NULL DEFAULT 0,
    priority       BIGINT NOT NULL DEFAULT 0,
    content_hash   TEXT,
    settings_hash  TEXT,
    validators     TEXT NOT NULL DEFAULT '{}',  -- JSON: its HTTP validators
    origin         TEXT,                        -- the archive or followed list that led to it
    column_headers TEXT NOT NULL DEFAULT '{}',  -- JSON: by class and attribute; "--set" has the names that were set
    objects        INTEGER NOT NULL DEFAULT 0,
    rejects        INTEGER NOT NULL DEFAULT 0,
    contradictions INTEGER NOT NULL DEFAULT 0,
    encoding       TEXT
);

-- The big tables declare no foreign keys, which would cost a look-up a row. Their indexes lead with row_id, so that
-- no plan can scan a whole class to find a few rows.

CREATE TABLE ontoload_claims (
    source_id  BIGINT NOT NULL,
    row_id     BIGINT NOT NULL,
    class_id   INTEGER NOT NULL,
    position   INTEGER NOT NULL,
    is_record  BOOLEAN NOT NULL,
    page_row   INTEGER,
    page_table TEXT NOT NULL,
    cells      TEXT NOT NULL  -- JSON: [[member id, value, raw, evidence, row, column, unit, ...], ...]
);
CREATE INDEX ontoload_claims_source ON ontoload_claims (source_id);
CREATE INDEX ontoload_claims_object ON ontoload_claims (row_id, class_id);

CREATE TABLE ontoload_disputes (
    row_id    BIGINT NOT NULL,
    class_id  INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    variants  INTEGER NOT NULL,
    kept      TEXT,
    PRIMARY KEY (row_id, class_id, member_id)
);

CREATE TABLE ontoload_refusals (
    source_id   BIGINT NOT NULL,
    position    INTEGER NOT NULL,
    class_id    INTEGER,
    attribute   TEXT,
    page_table  TEXT NOT NULL,
    page_row    INTEGER,
    page_column INTEGER,
    whole       BOOLEAN NOT NULL,
    code        TEXT NOT NULL,
    reason      TEXT NOT NULL,
    raw         TEXT NOT NULL,
    PRIMARY KEY (source_id, position)
);

CREATE VIEW ontoload_rejects AS
SELECT s.name AS source, nullif(s.snapshot, '') AS snapshot, r.page_table, r.page_row, r.page_column,
       t.table_name, r.attribute, r.whole, r.raw, r.code, r.reason, s.loaded_run AS run_id
FROM ontoload_refusals r
JOIN ontoload_sources s ON s.id = r.source_id
LEFT JOIN ontoload_classes t ON t.id = r.class_id;

CREATE VIEW ontoload_conflicts AS
SELECT t.table_name, d.row_id, m.name AS column_name, d.kept, d.variants
FROM ontoload_disputes d
JOIN ontoload_classes t ON t.id = d.class_id
JOIN ontoload_members m ON m.id = d.member_id;
