package sqlitestore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/chessroom/chessroom/internal/store"
)

// smallestPage is in bytes. A shorter file holds nothing, and SQLite may take it for a new one.
const smallestPage = 512

// ErrEmptied is Open's refusal to begin a new club where one has been lost.
var ErrEmptied = errors.New(FileName + " is empty, but the folder has been used before, so its data has been lost: " +
	"restore a backup into a new folder, or delete that file to start an empty club")

// checkFile looks at the database before SQLite does, which would discard an empty one's journal.
func checkFile(path string, wasServed, mustExist bool) error {
	info, err := os.Stat(path)
	missing := errors.Is(err, fs.ErrNotExist)
	if !missing && (err != nil || info.Size() >= smallestPage) {
		return err
	}
	journal, err := os.Stat(path + "-wal")
	switch {
	case !missing && (wasServed || (err == nil && journal.Size() > 0)):
		return ErrEmptied
	case mustExist:
		return store.ErrNoStore
	}
	return nil
}

// markDamage makes SQLite's report of a damaged page a [store.ErrDamaged].
func markDamage(err error) error {
	const primaryCode = 0xff
	if failure, ok := errors.AsType[*sqlite.Error](err); ok && failure.Code()&primaryCode == sqlite3.SQLITE_CORRUPT {
		return fmt.Errorf("%w: %w", store.ErrDamaged, err)
	}
	return err
}

// checkPages reads the whole file once, beside the server that has just started, and logs damage.
func (s *Store) checkPages() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	s.workers.Go(func() {
		select {
		case <-s.closing:
			cancel()
		case <-ctx.Done():
		}
	})
	var verdict string
	err := s.snapshot(ctx, func(db session) error { return db.get("PRAGMA quick_check(1)", nil, &verdict) })
	switch {
	case errors.Is(err, store.ErrDamaged):
		verdict = err.Error()
	case err != nil:
		if ctx.Err() == nil {
			s.log.Warn("cannot check the database for damage", "error", err)
		}
		return
	}
	if verdict != "ok" {
		s.log.Error("the database is damaged: save what can be read with `chessroom backup --salvage FILE`, "+
			"and restore that into a new folder", "file", s.path, "found", verdict)
	}
}
