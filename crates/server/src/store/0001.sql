-- Times are seconds since 1970. `holder` and `owner` are hashes of visitors' secrets.

CREATE TABLE games (
    id      TEXT PRIMARY KEY,
    record  TEXT NOT NULL,
    -- JSON: who holds each seat, and what else is not part of a record.
    seating TEXT NOT NULL,
    -- JSON: what lists show, so that they replay nothing.
    summary TEXT NOT NULL,
    room    TEXT,
    moved   INTEGER NOT NULL,
    updated INTEGER NOT NULL
) STRICT;
CREATE INDEX games_by_room ON games (room) WHERE room IS NOT NULL;
CREATE INDEX games_unplayed ON games (updated) WHERE NOT moved;

CREATE TABLE holders (
    holder TEXT NOT NULL,
    game   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (holder, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX holders_by_game ON holders (game);

CREATE TABLE rooms (
    id      TEXT PRIMARY KEY,
    owner   TEXT NOT NULL,
    title   TEXT NOT NULL,
    -- A record with no moves, which every game in the room starts from.
    record  TEXT NOT NULL,
    created INTEGER NOT NULL
) STRICT;

-- Those in a room who wait for a game, in order of arrival.
CREATE TABLE waiting (
    room   TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    holder TEXT NOT NULL,
    name   TEXT NOT NULL,
    UNIQUE (room, holder)
) STRICT;
