-- From version 3 to 4. A table where a learner plays alone keeps what she has taken back.
BEGIN IMMEDIATE;

-- JSON: the moves of each try at this deal, and null for the current one. See live/tries.py.
ALTER TABLE tables ADD COLUMN tries TEXT NOT NULL DEFAULT '[]';
-- JSON: the round and sleeve of each card that "Guess the odds" must not ask about again.
ALTER TABLE tables ADD COLUMN spent TEXT NOT NULL DEFAULT '[]';

PRAGMA user_version = 4;
COMMIT;
