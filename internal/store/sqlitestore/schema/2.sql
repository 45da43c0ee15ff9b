-- From format 1 to format 2.

ALTER TABLE tokens ADD COLUMN made INTEGER; -- null for those of format 1
ALTER TABLE tokens ADD COLUMN ends INTEGER; -- null for never
ALTER TABLE tokens ADD COLUMN limited INTEGER NOT NULL DEFAULT 0;

CREATE TABLE docs (
    kind TEXT NOT NULL,
    id   TEXT NOT NULL,
    seq  INTEGER NOT NULL,
    head TEXT NOT NULL,
    at   INTEGER NOT NULL,
    due  INTEGER,       -- null for never
    wake INTEGER,       -- due, or the end of a claim's lease
    tags TEXT NOT NULL, -- a JSON array
    data BLOB NOT NULL,
    PRIMARY KEY (kind, id)
);
CREATE INDEX docs_by_wake ON docs (kind, wake) WHERE wake IS NOT NULL;

-- Every document has a row with the empty tag too.
CREATE TABLE doc_tags (
    kind TEXT NOT NULL,
    id   TEXT NOT NULL,
    tag  TEXT NOT NULL,
    at   INTEGER NOT NULL,
    PRIMARY KEY (kind, id, tag)
) WITHOUT ROWID;
CREATE INDEX doc_tags_in_order ON doc_tags (tag, kind, at, id);

ALTER TABLE chat ADD COLUMN phrase TEXT NOT NULL DEFAULT '';
ALTER TABLE chat ADD COLUMN at INTEGER NOT NULL DEFAULT 0;

ALTER TABLE players ADD COLUMN username TEXT NOT NULL DEFAULT ''; -- a bot's
ALTER TABLE players ADD COLUMN owner TEXT NOT NULL DEFAULT '';
