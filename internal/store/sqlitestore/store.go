// Package sqlitestore is the embedded store: one SQLite file in a folder, served by one process.
// Other processes, such as a backup or an admin command, may use the file beside it.
package sqlitestore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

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

var errClosed = errors.New("the store is closed")

// Options adjusts Open.
type Options struct {
	// Serving marks the folder's one server. It hears the notices of every other handle, which
	// hear only their own.
	Serving bool
	// Existing refuses a folder with no store, with [store.ErrNoStore], and creates nothing.
	Existing bool
	Log      *slog.Logger // nil discards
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

	stalls       stalls
	lastBeat     atomic.Pointer[heartbeat] // nil before the first
	failedAt     time.Time                 // of the last commit that failed; only the writer uses it
	spareNotices []addressed               // the writer's buffer, kept from one commit to the next

	closing   chan struct{}
	workers   sync.WaitGroup
	stopped   chan struct{} // closed once the writer has answered its last write
	closeOnce func() error
}

var _ store.Store = (*Store)(nil)

// Open opens the store in dir, and creates it if there is none. A server upgrades an older one.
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
	if err := s.open(ctx, dir, opts.Existing); err != nil {
		_ = s.Close()
		return nil, fmt.Errorf("cannot use the data folder %s: %w", dir, err)
	}
	s.workers.Go(s.runWriter)
	if s.serving {
		s.workers.Go(s.collectMail)
		s.workers.Go(s.checkPages)
	}
	return s, nil
}

func (s *Store) open(ctx context.Context, dir string, existing bool) (err error) {
	if s.path, err = filepath.Abs(filepath.Join(dir, FileName)); err != nil {
		return err
	}
	used := wasServed(dir)
	if err := checkFile(s.path, used, existing); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	// The lock's file is a sign of earlier use, so in a new folder it comes after the tables.
	if used {
		if err := s.lockIfServing(dir); err != nil {
			return err
		}
	}
	if err := s.openFile(ctx, existing); err != nil {
		return err
	}
	if err := s.lockIfServing(dir); err != nil || !s.serving {
		return err
	}
	// The lock says that no older server is at work.
	if err := s.migrate(ctx, func(int) (bool, error) { return true, nil }); err != nil {
		return err
	}
	return s.writes.session(ctx).exec("DELETE FROM mail") // A server that has just started has nothing to refresh.
}

// openFile connects to the database, and gives a new one its tables unless it had to exist.
func (s *Store) openFile(ctx context.Context, existing bool) (err error) {
	if err := createPrivate(s.path); err != nil {
		return err
	}
	if s.writes, err = s.connect(1, forWriting...); err != nil {
		return err
	}
	if s.reads, err = s.connect(readers, "query_only(ON)"); err != nil {
		return err
	}
	return s.migrate(ctx, func(format int) (bool, error) {
		if format == 0 && existing {
			return false, store.ErrNoStore
		}
		return format == 0, nil
	})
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
	// Temporary tables stay in memory, so that names reach no other file.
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
			err = errors.Join(err, db.close())
		}
	}
	if s.lock != nil {
		err = errors.Join(err, s.lock.Close())
	}
	return err
}
