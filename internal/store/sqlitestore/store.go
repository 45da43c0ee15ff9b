// Package sqlitestore is the embedded store: one SQLite file in a folder, served by one process.
// Other processes, such as a backup or an admin command, may use the file beside it.
package sqlitestore

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	_ "modernc.org/sqlite" // the driver

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
	"github.com/chessroom/chessroom/internal/store/internal/watchers"
)

// FileName is the database's name in its folder.
const FileName = "chessroom.db"

// readers is how many reads run at once; more wait their turn.
const readers = 4

// forWriting are the pragmas of a connection that writes.
var forWriting = []string{
	"journal_mode(WAL)",
	"synchronous(FULL)",
	"fullfsync(ON)", // on macOS, where fsync alone leaves the data in the drive's cache
	"foreign_keys(ON)",
	"secure_delete(ON)",
	"cache_size(-16384)",           // KiB
	"wal_autocheckpoint(4000)",     // pages
	"journal_size_limit(33554432)", // bytes; the journal grows past it during a backup
}

//go:embed schema.sql
var schema string

var errClosed = errors.New("the store is closed")

// Options adjusts Open.
type Options struct {
	// Serving marks the folder's one server. It hears the notices of every other handle, which
	// hear only their own.
	Serving bool
	Log     *slog.Logger // nil discards
}

// Store implements [store.Store].
type Store struct {
	path     string
	serving  bool
	log      *slog.Logger
	skip     damage.Handler
	lock     *os.File // nil unless serving
	reads    *database
	writes   *database // of one connection, which only the writer uses
	queue    chan *write
	watchers watchers.Set

	hasBeaten    atomic.Bool
	spareNotices []addressed // the writer's buffer, kept from one commit to the next

	closing   chan struct{}
	workers   sync.WaitGroup
	stopped   chan struct{} // closed once the writer has answered its last write
	closeOnce func() error
}

var _ store.Store = (*Store)(nil)

// Open opens the store in dir, and creates it if there is none.
func Open(ctx context.Context, dir string, opts Options) (*Store, error) {
	s := &Store{
		serving: opts.Serving,
		log:     opts.Log,
		queue:   make(chan *write, maxBatch),
		closing: make(chan struct{}),
		stopped: make(chan struct{}),
	}
	if s.log == nil {
		s.log = slog.New(slog.DiscardHandler)
	}
	s.skip = damage.Skip(s.log)
	s.closeOnce = sync.OnceValue(s.shutDown)
	if err := s.open(ctx, dir); err != nil {
		_ = s.Close()
		return nil, fmt.Errorf("cannot use the data folder %s: %w", dir, err)
	}
	s.workers.Go(s.runWriter)
	if s.serving {
		s.workers.Go(s.collectMail)
	}
	return s, nil
}

func (s *Store) open(ctx context.Context, dir string) (err error) {
	if s.path, err = filepath.Abs(filepath.Join(dir, FileName)); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if s.serving {
		if s.lock, err = lockFolder(dir); err != nil {
			return err
		}
	}
	if err := createPrivate(s.path); err != nil {
		return err
	}
	if s.writes, err = s.connect(1, forWriting...); err != nil {
		return err
	}
	if err := s.migrate(ctx); err != nil {
		return err
	}
	s.reads, err = s.connect(readers, "query_only(ON)")
	return err
}

// createPrivate makes a missing file, readable by its owner alone; SQLite gives its side files the
// same mode. It never opens an existing one, as closing that would drop this process's locks on it.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func (s *Store) connect(connections int, pragmas ...string) (*database, error) {
	// The image has no folder for temporary files, so they stay in memory.
	pragmas = append([]string{"busy_timeout(10000)", "temp_store(MEMORY)"}, pragmas...)
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(s.path), "/"),
		RawQuery: url.Values{"_pragma": pragmas}.Encode(),
	}
	pool, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return &database{pool: pool}, nil
}

// migrate creates the tables of a new store, and refuses those of a later release.
func (s *Store) migrate(ctx context.Context) error {
	db := s.writes.session(ctx)
	return db.transact(func() error {
		var version int
		if err := db.get("PRAGMA user_version", nil, &version); err != nil {
			return err
		}
		switch {
		case version > store.FormatVersion:
			return store.NewerFormat(version)
		case version == 0:
			return db.exec(fmt.Sprintf("%s PRAGMA user_version = %d;", schema, store.FormatVersion))
		case s.serving:
			return db.exec("DELETE FROM mail") // A server that has just started has nothing to refresh.
		}
		return nil
	})
}

// Ping implements [store.Store].
func (s *Store) Ping(ctx context.Context) error {
	_, err := s.CountOnline(ctx)
	return err
}

// Close finishes the commit in progress, fails the writes that wait, and frees the folder.
func (s *Store) Close() error { return s.closeOnce() }

func (s *Store) shutDown() error {
	close(s.closing)
	s.workers.Wait()
	var err error
	for _, db := range []*database{s.reads, s.writes} {
		if db != nil {
			err = errors.Join(err, db.pool.Close())
		}
	}
	if s.lock != nil {
		err = errors.Join(err, s.lock.Close())
	}
	return err
}
