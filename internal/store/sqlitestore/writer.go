package sqlitestore

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// maxBatch bounds the writes in one commit, and so the wait of the first of them.
const maxBatch = 512

// txn is a write's view of the transaction that it shares with others.
type txn struct {
	session
	notices []addressed // sent after the commit
}

type writeKind int

const (
	general   writeKind = iota // runs its apply
	extension                  // only adds its entry to a log, as most writes do
)

// write is one caller's change, waiting for the writer.
type write struct {
	ctx  context.Context
	kind writeKind
	// apply may run more than once. It returns a refusal only before it has changed anything, so
	// the batch goes on without the cost of a savepoint for each write.
	apply  func(*txn) error
	entry  store.Change
	result error
	done   chan struct{} // holds one
}

var spareWrites = sync.Pool{New: func() any { return &write{done: make(chan struct{}, 1)} }}

func isRefusal(err error) bool {
	return errors.Is(err, store.ErrConflict) || errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrGameExists)
}

// write runs apply in the next commit, and returns once that is on disk. When it returns an error,
// apply may still be running.
func (s *Store) write(ctx context.Context, apply func(*txn) error) error {
	w := spareWrites.Get().(*write)
	w.kind, w.apply = general, apply
	return s.await(ctx, w)
}

// extend is write for a change that only extends a log.
func (s *Store) extend(ctx context.Context, change *store.Change) error {
	w := spareWrites.Get().(*write)
	w.kind, w.entry = extension, *change
	return s.await(ctx, w)
}

func (s *Store) await(ctx context.Context, w *write) error {
	w.ctx = ctx
	select {
	case s.queue <- w:
	case <-ctx.Done():
		return ctx.Err()
	case <-s.stopped:
		return errClosed
	}
	select {
	case <-w.done:
		result := w.result
		*w = write{done: w.done}
		spareWrites.Put(w) // Only now, when the writer has let go of it.
		return result
	case <-ctx.Done():
		return ctx.Err()
	case <-s.stopped:
		return errClosed
	}
}

// writeFor is write for a change that has a result.
func writeFor[T any](ctx context.Context, s *Store, apply func(*txn) (T, error)) (T, error) {
	var result, none T
	err := s.write(ctx, func(tx *txn) (err error) {
		result, err = apply(tx)
		return err
	})
	if err != nil {
		return none, err
	}
	return result, nil
}

// runWriter commits whatever has queued, again and again. It needs no timer: the next batch
// gathers while the disk takes this one.
func (s *Store) runWriter() {
	defer close(s.stopped)
	batch := make([]*write, 0, maxBatch)
	for {
		select {
		case first := <-s.queue:
			batch = append(batch[:0], first)
		case <-s.closing:
			return
		}
		// Go runs a woken goroutine ahead of those that were ready, which may be about to write too.
		runtime.Gosched()
		for len(batch) < maxBatch && len(s.queue) > 0 {
			batch = append(batch, <-s.queue)
		}
		s.settle(batch)
		clear(batch)
	}
}

// settle commits a batch and answers its writes. If it fails, each half is tried by itself, so
// that a bad write fails alone.
func (s *Store) settle(batch []*write) {
	err := s.commit(batch)
	if err != nil && len(batch) > 1 {
		s.settle(batch[:len(batch)/2])
		s.settle(batch[len(batch)/2:])
		return
	}
	for _, w := range batch {
		if err != nil {
			w.result = err
		}
		w.done <- struct{}{}
	}
}

func (s *Store) commit(batch []*write) error {
	// No caller's context may interrupt a transaction that others share.
	tx := &txn{session: s.writes.session(context.Background()), notices: s.spareNotices}
	defer func() {
		clear(tx.notices)
		s.spareNotices = tx.notices[:0]
	}()
	err := tx.transact(func() error {
		if err := tx.applyAll(batch); err != nil {
			return err
		}
		if s.serving {
			return nil
		}
		return tx.leaveMail()
	})
	if err != nil {
		s.failedAt = time.Now()
		return err
	}
	for _, n := range tx.notices {
		s.watchers.Tell(n.topic, n.notice)
	}
	return nil
}

// applyAll leaves a result in each write, and returns any that spoils the transaction. The writes
// all wait at once, so any order is one in which they could have come.
func (tx *txn) applyAll(batch []*write) error {
	err := tx.db.directly(tx.ctx, func(d *direct) error {
		return applyEach(batch, extension, func(w *write) error { return tx.extendLog(d, &w.entry) })
	})
	if err != nil {
		return err
	}
	return applyEach(batch, general, func(w *write) error { return w.apply(tx) })
}

// applyEach is applyAll for the writes of one kind. It skips those whose callers have given up.
func applyEach(batch []*write, kind writeKind, apply func(*write) error) error {
	for _, w := range batch {
		if w.kind != kind {
			continue
		}
		if w.result = w.ctx.Err(); w.result != nil {
			continue
		}
		if w.result = apply(w); w.result != nil && !isRefusal(w.result) {
			return w.result
		}
	}
	return nil
}
