-- From version 1 to 2. It only adds. These columns are no longer read: classes.released, which is
-- now an activity's, learners.seen and learners.acted, which are in memory, and tables.version.
BEGIN IMMEDIATE;

ALTER TABLE classes ADD COLUMN teacher TEXT NOT NULL DEFAULT '';  -- a hub's user, or none
ALTER TABLE classes ADD COLUMN guess INTEGER NOT NULL DEFAULT 0;
ALTER TABLE work ADD COLUMN late INTEGER NOT NULL DEFAULT 0;      -- predicted after the release
ALTER TABLE rounds ADD COLUMN ended INTEGER NOT NULL DEFAULT 0;   -- even if a robot got the points
UPDATE rounds SET ended = points IS NOT NULL;

-- What the teacher has set for one activity. A new row takes classes.same_deal.
CREATE TABLE activities (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    activity TEXT NOT NULL,
    released INTEGER NOT NULL DEFAULT 0,
    was_released INTEGER NOT NULL DEFAULT 0,
    same_deal INTEGER NOT NULL DEFAULT 0,
    restarts INTEGER NOT NULL DEFAULT 0,
    lesson TEXT NOT NULL DEFAULT '',    -- the file of a lesson that she made
    PRIMARY KEY (class_id, activity)
);
INSERT INTO activities (class_id, activity, released, was_released, same_deal)
    SELECT id, activity, released, released, same_deal FROM classes WHERE activity != '';

CREATE TABLE guesses (
    id INTEGER PRIMARY KEY,
    learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    said INTEGER NOT NULL,              -- both in per cent
    chance REAL NOT NULL
);
CREATE INDEX guesses_by_learner ON guesses (learner_id);

-- The browsers that teachers have signed in with.
CREATE TABLE sign_ins (
    token TEXT PRIMARY KEY,             -- a SHA-256, as for a learner
    teacher TEXT NOT NULL,
    class_id INTEGER REFERENCES classes ON DELETE CASCADE,  -- a colleague's one class
    until REAL NOT NULL
);

CREATE INDEX learners_by_class ON learners (class_id);
CREATE INDEX tables_by_class ON tables (class_id, game);

PRAGMA user_version = 2;
COMMIT;
