package web

import (
	"context"
	"slices"
	"sort"
	"sync"
	"time"
)

const (
	// slowTransfer is how long a share may be held for a client's sake while another request needs it.
	slowTransfer = 500 * time.Millisecond
	evictEvery   = 50 * time.Millisecond
)

// budget is an amount that requests share, of bytes or of turns. The smallest request goes first, so
// that a flood of large ones does not keep it waiting. It is safe for concurrent use.
type budget struct {
	mu      sync.Mutex
	free    int64
	waiting []*share // by rank, then as they came
	held    []*share
}

// share is one request's part of a budget, whose lock guards it.
type share struct {
	budget       *budget
	amount, rank int64
	granted      chan struct{}

	// While it is held for a transfer:
	since     time.Time
	interrupt func()
	evicted   bool
}

// take waits for amount, which is no more than the whole, until ctx ends.
func (b *budget) take(ctx context.Context, amount, rank int64) (*share, error) {
	s := &share{budget: b, amount: amount, rank: rank, granted: make(chan struct{})}
	b.mu.Lock()
	place := sort.Search(len(b.waiting), func(i int) bool { return b.waiting[i].rank > rank })
	b.waiting = slices.Insert(b.waiting, place, s)
	b.grant()
	b.mu.Unlock()

	for {
		select {
		case <-s.granted:
			return s, nil
		case <-time.After(evictEvery):
			b.evictFor(s)
		case <-ctx.Done():
			s.release()
			return nil, ctx.Err()
		}
	}
}

// grant needs mu.
func (b *budget) grant() {
	for len(b.waiting) > 0 && b.waiting[0].amount <= b.free {
		s := b.waiting[0]
		b.waiting, b.held = slices.Delete(b.waiting, 0, 1), append(b.held, s)
		b.free -= s.amount
		close(s.granted)
	}
}

// evictFor interrupts slow transfers, oldest first, until there will be room for s and all before it.
func (b *budget) evictFor(s *share) {
	b.mu.Lock()
	defer b.mu.Unlock()
	lacking := -b.free
	for _, w := range b.waiting[:slices.Index(b.waiting, s)+1] {
		lacking += w.amount
	}
	for _, h := range b.held {
		if lacking > 0 && h.interrupt != nil && time.Since(h.since) >= slowTransfer {
			h.evicted, lacking = true, lacking-h.amount
			h.interrupt()
		}
	}
}

func (b *budget) holders() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.held)
}

// release gives the share back, or its place in the queue. Only the first call counts.
func (s *share) release() {
	b := s.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	if i := slices.Index(b.held, s); i >= 0 {
		b.held, b.free = slices.Delete(b.held, i, i+1), b.free+s.amount
	} else if i := slices.Index(b.waiting, s); i >= 0 {
		b.waiting = slices.Delete(b.waiting, i, i+1)
	}
	b.grant()
}

// transfer runs move, which goes at a client's pace. If that is slow while others wait, interrupt is
// called, perhaps many times, and must make move return.
func (s *share) transfer(move, interrupt func()) (evicted bool) {
	s.setInterrupt(interrupt)
	defer func() { evicted = s.setInterrupt(nil) }()
	move()
	return
}

func (s *share) setInterrupt(interrupt func()) (evicted bool) {
	s.budget.mu.Lock()
	defer s.budget.mu.Unlock()
	s.since, s.interrupt = time.Now(), interrupt
	return s.evicted
}
