-- What lets a game be served again without judging or scoring its moves again.

-- JSON: the seat and the scores of each move. An older game has none until it is opened.
ALTER TABLE games ADD COLUMN steps TEXT NOT NULL DEFAULT '[]';
-- Of the rules and the moves, to know the record when a browser sends it back.
ALTER TABLE games ADD COLUMN digest BLOB;
CREATE INDEX games_by_digest ON games (digest);

CREATE INDEX rooms_by_owner ON rooms (owner);
