// Package searchpool shares a few cores among all the searches of a process, so that thinking never
// starves people. Games come before analysis, and a long search gives way to a short one.
//
// A search runs on its caller's goroutine, once the pool has given it a turn on a worker.
package searchpool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/internal/words"
)

// Refusals. The same request may succeed later, or on another node.
var (
	ErrBusy   = words.Error("engine.busy", "the engine is busy: try again in a moment")
	ErrClosed = errors.New("the engine has stopped")
)

// Config sizes a Pool. A zero field takes its default.
type Config struct {
	Workers     int           // searches at once: one fewer than the cores, and at least 1
	HashMB      int           // each worker's transposition table: 16
	MaxAnalyses int           // analyses that may wait: 32
	MaxWait     time.Duration // how long an analysis waits for a turn: 30 s
}

// Pool runs searches. It is safe for concurrent use.
type Pool struct {
	cfg   Config
	turns sync.WaitGroup

	mu       sync.Mutex
	closed   bool
	idle     []*worker // a stack, so that a quiet server only ever builds one engine
	running  []*job
	games    []*job // waiting, first come first
	analyses []*job // waiting, least served first
	onIdle   func(workers int)
}

// worker is the right to use one core.
type worker struct {
	hashMB int
	built  *ai.Engine
}

func (w *worker) engine() *ai.Engine {
	if w.built == nil {
		w.built = ai.New(w.hashMB)
	}
	return w.built
}

// job is some work that needs one turn or more. The pool's lock guards it while it waits or runs.
type job struct {
	game bool
	// floor is the least time to which load may cut a game's search. Zero is never to cut it.
	floor  time.Duration
	served time.Duration // in earlier turns

	// Of the current turn:
	granted chan struct{} // closed once worker is set
	worker  *worker
	started time.Time
	stop    context.CancelCauseFunc
	alarm   *time.Timer // ends the turn for the sake of those who wait
}

// New returns a pool. An engine and its memory are made when first needed.
func New(cfg Config) *Pool {
	cfg.Workers = cmp.Or(cfg.Workers, max(1, runtime.GOMAXPROCS(0)-1))
	cfg.HashMB = cmp.Or(cfg.HashMB, 16)
	cfg.MaxAnalyses = cmp.Or(cfg.MaxAnalyses, 32)
	cfg.MaxWait = cmp.Or(cfg.MaxWait, 30*time.Second)
	p := &Pool{cfg: cfg}
	for range cfg.Workers {
		p.idle = append(p.idle, &worker{hashMB: cfg.HashMB})
	}
	return p
}

// Close ends every search with ErrClosed, and waits for them.
func (p *Pool) Close() {
	p.mu.Lock()
	p.closed = true
	for _, j := range slices.Concat(p.running, p.games, p.analyses) {
		j.stop(ErrClosed)
	}
	p.mu.Unlock()
	p.turns.Wait()
}

// Stats is the pool's load at one moment.
type Stats struct {
	QueuedGames    int
	QueuedAnalyses int
	Running        int
}

// Stats returns the current load.
func (p *Pool) Stats() Stats {
	p.mu.Lock()
	defer p.mu.Unlock()
	return Stats{QueuedGames: len(p.games), QueuedAnalyses: len(p.analyses), Running: len(p.running)}
}

// WatchIdle tells one watcher how many workers have nothing to do, now and after every change. It is
// called with the pool's lock held, so it must be quick and must not use the pool.
func (p *Pool) WatchIdle(watcher func(workers int)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.onIdle = watcher
	watcher(len(p.idle))
}

// turn waits for a worker and calls work once. Work's context ends with the cause errGiveWay when
// others need the worker.
func (p *Pool) turn(ctx context.Context, j *job, work func(context.Context, *worker) error) (err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if err := p.enter(j, stop); err != nil {
		return err
	}
	defer p.leave(j)

	var tooLong <-chan time.Time
	if !j.game {
		tooLong = time.After(p.cfg.MaxWait)
	}
	select {
	case <-j.granted:
	case <-tooLong:
		return ErrBusy
	case <-ctx.Done():
	}

	if ctx.Err() == nil || givingWay(ctx) {
		<-j.granted
		err = j.worker.do(ctx, work)
	}
	if ctx.Err() != nil && !givingWay(ctx) {
		return context.Cause(ctx)
	}
	return err
}

// do keeps a fault in one search from taking every game down with it.
func (w *worker) do(ctx context.Context, work func(context.Context, *worker) error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			slog.Error("a search panicked", "panic", fault, "stack", string(debug.Stack()))
			w.built = nil // Its state is unknown.
			err = fmt.Errorf("the search failed: %v", fault)
		}
	}()
	return work(ctx, w)
}

func (p *Pool) enter(j *job, stop context.CancelCauseFunc) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.closed:
		return ErrClosed
	case j.game:
		p.games = append(p.games, j)
	case j.served == 0 && len(p.analyses) >= p.cfg.MaxAnalyses:
		return ErrBusy
	default:
		p.analyses = append(p.analyses, j)
		slices.SortStableFunc(p.analyses, func(a, b *job) int { return cmp.Compare(a.served, b.served) })
	}
	j.granted, j.stop = make(chan struct{}), stop
	p.turns.Add(1)
	p.schedule()
	return nil
}

// leave ends a turn, or the wait for one.
func (p *Pool) leave(j *job) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, list := range []*[]*job{&p.running, &p.games, &p.analyses} {
		*list = slices.DeleteFunc(*list, func(other *job) bool { return other == j })
	}
	if j.worker != nil {
		j.clearAlarm()
		j.served += time.Since(j.started)
		p.idle, j.worker = append(p.idle, j.worker), nil
	}
	p.schedule()
	p.turns.Done()
}
