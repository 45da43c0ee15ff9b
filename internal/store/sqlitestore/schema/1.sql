-- Format 1. It has been released, so this file is never changed.
-- Times are milliseconds since 1970. PRAGMA user_version holds the format version.

-- A commit writes each page that it touches whole, so a move touches no index: only its room's
-- row, and the last page of entries, which it shares with the other moves of the commit.
CREATE TABLE rooms (
    key      TEXT PRIMARY KEY,
    seq      INTEGER NOT NULL, -- the last entry's seq, id and n
    head     TEXT NOT NULL,
    last     INTEGER,
    deadline INTEGER NOT NULL,
    wake     INTEGER NOT NULL  -- at or before the deadline; it lags when that moves later
);
CREATE INDEX rooms_by_wake ON rooms (wake);

-- A room's log is the chain that leads back from rooms.last.
CREATE TABLE entries (
    n        INTEGER PRIMARY KEY,
    previous INTEGER,
    seq      INTEGER NOT NULL,
    id       TEXT NOT NULL,
    data     BLOB
);

CREATE TABLE listings (
    room  TEXT PRIMARY KEY,
    shelf INTEGER NOT NULL,
    age   INTEGER NOT NULL, -- the time negated, so that one ascending index gives the lobby's order
    pool  TEXT NOT NULL,
    data  BLOB
);
CREATE INDEX listings_in_order ON listings (shelf, age, room);
CREATE INDEX listings_by_pool ON listings (pool, age DESC, room) WHERE shelf = 0;

CREATE TABLE games (
    id      TEXT PRIMARY KEY,
    players TEXT NOT NULL, -- a JSON array
    room    TEXT NOT NULL,
    at      INTEGER NOT NULL,
    ended   INTEGER NOT NULL,
    data    BLOB
);
CREATE INDEX games_ended ON games (at, id) WHERE ended;
CREATE INDEX games_current ON games (room) WHERE NOT ended;

CREATE TABLE player_games (
    game   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    player TEXT NOT NULL,
    ended  INTEGER NOT NULL,
    at     INTEGER NOT NULL,
    PRIMARY KEY (game, player)
) WITHOUT ROWID;
CREATE INDEX player_games_in_order ON player_games (player, ended, at, game);

CREATE TABLE reviews (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    data BLOB
);

CREATE TABLE players (
    id      TEXT PRIMARY KEY,
    name    TEXT NOT NULL,
    created INTEGER NOT NULL,
    blocked INTEGER NOT NULL,
    erased  INTEGER NOT NULL
);

CREATE TABLE tokens (
    hash   TEXT PRIMARY KEY,
    player TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player);

CREATE TABLE chat (
    n      INTEGER PRIMARY KEY,
    room   TEXT NOT NULL,
    id     TEXT NOT NULL,
    player TEXT NOT NULL,
    text   TEXT NOT NULL,
    aside  TEXT NOT NULL
);
CREATE INDEX chat_by_room ON chat (room);

-- One row.
CREATE TABLE pulse (
    last_beat INTEGER,         -- null before the first heartbeat
    online    INTEGER NOT NULL -- the distinct players in table online
);
INSERT INTO pulse VALUES (NULL, 0);

CREATE TABLE outages (
    n     INTEGER PRIMARY KEY,
    began INTEGER NOT NULL,
    ended INTEGER NOT NULL
);

-- A node that lists visitors without a lease has a row too, so that they do not stay for ever.
CREATE TABLE nodes (
    name   TEXT PRIMARY KEY,
    seen   INTEGER NOT NULL,
    leased INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE visitors (
    room   TEXT NOT NULL,
    node   TEXT NOT NULL,
    player TEXT NOT NULL,
    seated INTEGER NOT NULL,
    PRIMARY KEY (room, node, player)
) WITHOUT ROWID;

CREATE TABLE since (
    room   TEXT NOT NULL,
    player TEXT NOT NULL,
    at     INTEGER NOT NULL,
    PRIMARY KEY (room, player)
) WITHOUT ROWID;

CREATE TABLE online (
    player TEXT NOT NULL,
    node   TEXT NOT NULL,
    PRIMARY KEY (player, node)
) WITHOUT ROWID;
CREATE TRIGGER player_came AFTER INSERT ON online
WHEN (SELECT count(*) FROM online WHERE player = new.player) = 1
BEGIN
    UPDATE pulse SET online = online + 1;
END;
CREATE TRIGGER player_went AFTER DELETE ON online
WHEN NOT EXISTS (SELECT 1 FROM online WHERE player = old.player)
BEGIN
    UPDATE pulse SET online = online - 1;
END;

CREATE TABLE tickets (
    key     TEXT PRIMARY KEY,
    value   TEXT NOT NULL,
    expires INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX tickets_by_expiry ON tickets (expires);

CREATE TABLE cache (
    n     INTEGER PRIMARY KEY,
    key   TEXT NOT NULL UNIQUE,
    value BLOB
);

-- Notices that another process has left for the server.
CREATE TABLE mail (
    n      INTEGER PRIMARY KEY AUTOINCREMENT,
    topic  TEXT NOT NULL,
    notice BLOB NOT NULL
);
