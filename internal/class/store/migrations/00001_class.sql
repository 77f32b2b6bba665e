-- One schema serves SQLite and PostgreSQL. Times are in seconds since 1970, and 0 is none.
-- IDs are random. A large value is its row's last column, so that SQLite need not read it with the others.

-- +goose Up
CREATE TABLE class (
    id       BIGINT PRIMARY KEY CHECK (id = 1),
    headings TEXT NOT NULL -- of the class list, as JSON
);

CREATE TABLE students (
    id           BIGINT PRIMARY KEY,
    place        BIGINT NOT NULL, -- in the class list
    enrolled     BIGINT NOT NULL, -- 0 once a class list has left them out
    name         TEXT NOT NULL,
    ids          TEXT NOT NULL,   -- JSON
    cells        TEXT NOT NULL,   -- JSON
    nickname     TEXT NOT NULL,
    nickname_key TEXT NOT NULL UNIQUE,
    code_hash    TEXT UNIQUE
);

CREATE TABLE teacher_codes (
    hash    TEXT PRIMARY KEY,
    expires BIGINT NOT NULL
);

CREATE TABLE sessions (
    hash       TEXT PRIMARY KEY,
    student_id BIGINT REFERENCES students ON DELETE CASCADE, -- NULL for the teacher
    expires    BIGINT NOT NULL
);

CREATE TABLE assignments (
    id          BIGINT PRIMARY KEY,
    created     BIGINT NOT NULL,
    title       TEXT NOT NULL,
    deadline    BIGINT NOT NULL,
    final_seed  TEXT NOT NULL,
    final_seeds BIGINT NOT NULL,
    state       TEXT NOT NULL,
    run         BIGINT NOT NULL DEFAULT 0,
    has_report  BIGINT NOT NULL DEFAULT 0,
    published   BIGINT NOT NULL DEFAULT 0,
    notes       TEXT NOT NULL DEFAULT '[]',
    headings    TEXT NOT NULL DEFAULT '[]',
    grade_head  TEXT NOT NULL DEFAULT '[]',
    revision    BIGINT NOT NULL,
    source      TEXT NOT NULL
);

-- These are kept apart, since every upload writes to its assignment's row.
CREATE TABLE bundles (
    assignment_id BIGINT PRIMARY KEY REFERENCES assignments ON DELETE CASCADE,
    bundle        BYTEA NOT NULL
);

CREATE TABLE extensions (
    assignment_id BIGINT NOT NULL REFERENCES assignments ON DELETE CASCADE,
    student_id    BIGINT NOT NULL REFERENCES students ON DELETE CASCADE,
    deadline      BIGINT NOT NULL,
    PRIMARY KEY (assignment_id, student_id)
);

CREATE TABLE versions (
    id            BIGINT PRIMARY KEY,
    assignment_id BIGINT NOT NULL REFERENCES assignments ON DELETE CASCADE,
    student_id    BIGINT NOT NULL REFERENCES students ON DELETE CASCADE,
    number        BIGINT NOT NULL,
    uploaded      BIGINT NOT NULL,
    file_name     TEXT NOT NULL,
    size          BIGINT NOT NULL,
    content       BYTEA NOT NULL,
    UNIQUE (assignment_id, student_id, number)
);

-- What changes about a version is kept apart, so that its content is never written again.
CREATE TABLE version_marks (
    version_id BIGINT PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
    chosen     BIGINT NOT NULL DEFAULT 0,
    standing   TEXT NOT NULL DEFAULT ''
);

CREATE TABLE matches (
    id            BIGINT PRIMARY KEY,
    assignment_id BIGINT NOT NULL REFERENCES assignments ON DELETE CASCADE,
    purpose       TEXT NOT NULL,
    spec          TEXT NOT NULL, -- JSON
    state         TEXT NOT NULL,
    alone         BIGINT NOT NULL DEFAULT 0,
    remarks       TEXT NOT NULL DEFAULT '',
    line          BYTEA,
    recording     BYTEA,
    UNIQUE (assignment_id, purpose, spec)
);
CREATE INDEX matches_by_state ON matches (assignment_id, purpose, state);

CREATE TABLE match_versions (
    match_id   BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    version_id BIGINT NOT NULL REFERENCES versions ON DELETE CASCADE,
    PRIMARY KEY (match_id, version_id)
);
CREATE INDEX match_versions_by_version ON match_versions (version_id);

-- The class and its hand-ins as they stood when a final began, and what each student earned.
CREATE TABLE entries (
    assignment_id BIGINT NOT NULL REFERENCES assignments ON DELETE CASCADE,
    student_id    BIGINT NOT NULL REFERENCES students ON DELETE CASCADE,
    version_id    BIGINT REFERENCES versions ON DELETE CASCADE,
    place         BIGINT NOT NULL,
    cells         TEXT NOT NULL,
    nickname      TEXT NOT NULL,
    grade         TEXT NOT NULL DEFAULT '',
    forfeits      BIGINT NOT NULL DEFAULT 0,
    grade_row     TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (assignment_id, student_id)
);
