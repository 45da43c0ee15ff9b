package review

import (
	"context"
	"sync"
	"time"
)

// work makes a review.
type work func(context.Context, turn) (*Review, error)

// turn is how work keeps in touch with the queue.
type turn struct {
	pause    func() // must be called often, and blocks while the review has no core
	progress func(Progress)
}

// job is a review, which all who ask for the same game share. The queue's lock guards it.
type job struct {
	key   string
	work  work
	round int // how many others its asker was waiting for; every first wish comes before any second

	waiters  map[*waiter]struct{}
	expiry   *time.Timer // set while there are none
	progress Progress

	cancel  context.CancelFunc // nil until it has begun
	hasCore bool
	wake    *sync.Cond

	done   chan struct{} // closed once review or err is set
	review *Review
	err    error
}

type waiter struct {
	who     string
	updates chan Progress // holds the latest
}

func (j *job) begun() bool { return j.cancel != nil }

// rank orders the queue. Reviews that have begun stay in front, which bounds the engines in memory.
func (j *job) rank() int {
	if j.begun() {
		return -1
	}
	return j.round
}

func (j *job) isWantedBy(who string) bool {
	for w := range j.waiters {
		if w.who == who {
			return true
		}
	}
	return false
}

// tell never waits: a waiter who is behind misses a step.
func (j *job) tell(p Progress) {
	if p == j.progress {
		return
	}
	j.progress = p
	for w := range j.waiters {
		w.forget()
		w.updates <- p
	}
}

func (j *job) stopExpiry() {
	if j.expiry != nil {
		j.expiry.Stop()
		j.expiry = nil
	}
}

// forget discards an update that has not been read.
func (w *waiter) forget() {
	select {
	case <-w.updates:
	default:
	}
}
