-- Version 1. tests/fixtures/classes-v1.sql is a file of this version, which every release must open.
BEGIN IMMEDIATE;

CREATE TABLE IF NOT EXISTS classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    day TEXT NOT NULL,
    code TEXT NOT NULL,                 -- typed from the board
    ticket TEXT NOT NULL,               -- the code's long form, in the QR code
    secret TEXT NOT NULL,               -- every seed derives from it
    open INTEGER NOT NULL DEFAULT 0,
    activity TEXT NOT NULL DEFAULT '',  -- a game's name, a lesson's number, or own/NAME
    joining INTEGER NOT NULL DEFAULT 1,
    paused INTEGER NOT NULL DEFAULT 0,
    released INTEGER NOT NULL DEFAULT 0,
    same_deal INTEGER NOT NULL DEFAULT 0,
    odds INTEGER NOT NULL DEFAULT 1,
    xray INTEGER NOT NULL DEFAULT 0,
    undo INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE IF NOT EXISTS learners (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    nickname TEXT NOT NULL,
    token TEXT UNIQUE,                  -- SHA-256 of the cookie; NULL while a new device may claim it
    hand INTEGER NOT NULL DEFAULT 0,
    seen REAL NOT NULL DEFAULT 0,       -- Unix times: the page's last sign of life, and last tap
    acted REAL NOT NULL DEFAULT 0
);

-- One learner's answers to one lesson. Those from a file have a nickname and no learner.
CREATE TABLE IF NOT EXISTS work (
    id INTEGER PRIMARY KEY,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    activity TEXT NOT NULL,
    learner_id INTEGER REFERENCES learners ON DELETE CASCADE,
    nickname TEXT,
    copy TEXT NOT NULL,                 -- the id, revision and seed of the progress
    revision INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    tally TEXT NOT NULL,                -- JSON: a count for each outcome
    progress TEXT NOT NULL,             -- JSON, as in an answer file
    UNIQUE (class_id, activity, copy),
    UNIQUE (learner_id, activity)
);

-- Results from real cards.
CREATE TABLE IF NOT EXISTS counts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    activity TEXT NOT NULL,
    key TEXT NOT NULL,
    nickname TEXT NOT NULL,
    tally TEXT NOT NULL,
    UNIQUE (class_id, activity, key)
);

CREATE TABLE IF NOT EXISTS tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    game TEXT NOT NULL,
    players INTEGER NOT NULL,
    seed TEXT,                          -- NULL until it starts; text, as it has 64 bits
    deal INTEGER,                       -- its rank among the games of those who sit at it
    solo INTEGER,
    moves TEXT NOT NULL DEFAULT '',     -- one a line
    assisted TEXT NOT NULL DEFAULT '[]',  -- JSON: the rounds played with the x-ray or undo
    version INTEGER NOT NULL DEFAULT 0
);

-- A seat with no row is a robot's.
CREATE TABLE IF NOT EXISTS seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    state TEXT NOT NULL DEFAULT 'playing',  -- or stand-in, or gone
    ready INTEGER NOT NULL DEFAULT 0,       -- the last round whose result the learner has read
    PRIMARY KEY (table_id, seat)
);
CREATE INDEX IF NOT EXISTS seats_by_learner ON seats (learner_id);

CREATE TABLE IF NOT EXISTS rounds (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    round INTEGER NOT NULL,
    learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    deal TEXT,                          -- equal for equal cards; NULL if the round has no trial
    hit INTEGER,
    points INTEGER,                     -- NULL until the round is scored
    assisted INTEGER NOT NULL DEFAULT 0,
    UNIQUE (table_id, round, learner_id)
);

PRAGMA user_version = 1;
COMMIT;
