package review

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/searchpool"
)

const (
	// keepPlace is how long a review that nobody waits for keeps its place and its work, as over a reload.
	keepPlace = 30 * time.Second
	// maxKept bounds such reviews. One that has begun holds an engine, so far fewer of those are kept.
	maxKept, maxKeptBegun = 64, 2
	// remindEvery keeps a long wait from looking like a dead connection to a proxy.
	remindEvery = 15 * time.Second
)

// queue runs reviews in the order of asking. The first has the core that the pool leaves free, and the
// next have those that the pool is not using. So no game or analysis waits for a review, and none can
// hold the queue up. It is safe for concurrent use.
type queue struct {
	workers sync.WaitGroup

	mu     sync.Mutex
	closed bool
	cores  int
	jobs   []*job // in order
}

// Stats counts the reviews that somebody is waiting for.
type Stats struct{ Queued, Running int }

func newQueue(pool *searchpool.Pool) *queue {
	q := new(queue)
	pool.WatchIdle(func(workers int) {
		q.mu.Lock()
		defer q.mu.Unlock()
		if q.cores != workers+1 {
			q.cores = workers + 1
			q.arrange()
		}
	})
	return q
}

// await returns the review of a game, which do makes unless one with that key is in the queue already.
func (q *queue) await(ctx context.Context, asker Asker, key string, game *chess.Game, do work) (*Review, error) {
	w := &waiter{who: asker.ID, updates: make(chan Progress, 1)}
	j, latest, err := q.join(w, key, len(game.Moves())+1, do)
	if err != nil {
		return nil, err
	}
	defer q.leave(w, j)
	for {
		asker.Progress(latest)
		select {
		case latest = <-w.updates:
		case <-time.After(remindEvery):
		case <-j.done:
			return j.review, j.err
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (q *queue) join(w *waiter, key string, total int, do work) (*job, Progress, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return nil, Progress{}, searchpool.ErrClosed
	}
	var j *job
	round := 0
	for _, other := range q.jobs {
		if other.key == key {
			j = other
		} else if other.isWantedBy(w.who) {
			round++
		}
	}
	switch {
	case j == nil:
		j = &job{
			key: key, work: do, round: round, progress: Progress{Total: total},
			waiters: map[*waiter]struct{}{}, wake: sync.NewCond(&q.mu), done: make(chan struct{}),
		}
		q.jobs = append(q.jobs, j)
	case round < j.round && !j.begun():
		q.remove(j)
		j.round, q.jobs = round, append(q.jobs, j)
	}
	j.stopExpiry()
	j.waiters[w] = struct{}{}
	q.arrange()
	w.forget()
	return j, j.progress, nil
}

func (q *queue) remove(j *job) {
	j.stopExpiry()
	q.jobs = slices.DeleteFunc(q.jobs, func(other *job) bool { return other == j })
}

func (q *queue) leave(w *waiter, j *job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if delete(j.waiters, w); len(j.waiters) > 0 || !slices.Contains(q.jobs, j) {
		return
	}
	j.expiry = time.AfterFunc(keepPlace, func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		if len(j.waiters) == 0 {
			q.drop(j)
		}
	})
	q.dropSurplus()
	q.arrange()
}

// dropSurplus drops the reviews that nobody waits for, from the back, until few enough are left.
func (q *queue) dropSurplus() {
	kept, keptBegun := 0, 0
	for _, j := range slices.Clone(q.jobs) {
		if len(j.waiters) > 0 {
			continue
		}
		if kept++; j.begun() {
			keptBegun++
		}
		if kept > maxKept || j.begun() && keptBegun > maxKeptBegun {
			q.drop(j)
		}
	}
}

func (q *queue) drop(j *job) {
	q.remove(j)
	if j.begun() {
		j.cancel()
		j.wake.Signal()
	}
}

// arrange hands out the cores, and tells those who wait their places. It follows every change.
func (q *queue) arrange() {
	slices.SortStableFunc(q.jobs, func(a, b *job) int { return cmp.Compare(a.rank(), b.rank()) })
	cores, place := q.cores, 0
	for _, j := range q.jobs {
		wanted := len(j.waiters) > 0
		j.hasCore = wanted && cores > 0
		switch {
		case j.hasCore && !j.begun():
			q.begin(j)
		case j.hasCore:
			j.wake.Signal()
		case wanted && !j.begun():
			place++
			j.tell(Progress{Total: j.progress.Total, Place: place})
		}
		if j.hasCore {
			cores--
		}
	}
}

func (q *queue) begin(j *job) {
	ctx, cancel := context.WithCancel(context.Background())
	j.cancel = cancel
	j.tell(Progress{Total: j.progress.Total})
	q.workers.Go(func() {
		defer q.finish(j)
		j.review, j.err = j.work(ctx, turn{pause: func() { q.pause(ctx, j) }, progress: func(p Progress) { q.advance(j, p) }})
	})
}

func (q *queue) advance(j *job, p Progress) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if p.Done > j.progress.Done { // An engine that stands in starts again.
		j.tell(p)
	}
}

// finish also keeps a fault in one review from taking every game down with it.
func (q *queue) finish(j *job) {
	if fault := recover(); fault != nil {
		slog.Error("a review panicked", "panic", fault, "stack", string(debug.Stack()))
		j.err = fmt.Errorf("the review failed: %v", fault)
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed && j.err != nil {
		j.err = searchpool.ErrClosed
	}
	q.drop(j)
	close(j.done)
	q.arrange()
}

func (q *queue) pause(ctx context.Context, j *job) {
	q.mu.Lock()
	for !j.hasCore && ctx.Err() == nil {
		j.wake.Wait()
	}
	noneFree := q.count().Running == q.cores
	q.mu.Unlock()
	// A person's move would otherwise wait 10 ms for a core, at each of its steps. On a single core, a
	// review that stepped aside would get next to nothing beside an analysis that does not.
	if noneFree && runtime.GOMAXPROCS(0) > 1 {
		runtime.Gosched()
	}
}

func (q *queue) count() (s Stats) {
	for _, j := range q.jobs {
		if j.hasCore {
			s.Running++
		} else if len(j.waiters) > 0 {
			s.Queued++
		}
	}
	return s
}

func (q *queue) stats() Stats {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.count()
}

func (q *queue) close() {
	q.mu.Lock()
	q.closed = true
	for _, j := range slices.Clone(q.jobs) {
		if q.drop(j); !j.begun() {
			j.err = searchpool.ErrClosed
			close(j.done)
		}
	}
	q.mu.Unlock()
	q.workers.Wait()
}
