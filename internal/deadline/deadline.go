// Package deadline bounds work that is too frequent to have a timer and a context of its own.
package deadline

import (
	"context"
	"sync"
	"time"
)

// sharedFor is the part of a limit during which all new work is given the same context.
const sharedFor = 100

// Shared hands out contexts that end after a limit, or up to a hundredth sooner. It is safe for
// concurrent use.
type Shared struct {
	parent context.Context
	limit  time.Duration

	mu      sync.Mutex
	current context.Context
	since   time.Time
}

// NewShared returns a source of contexts that also end with parent.
func NewShared(parent context.Context, limit time.Duration) *Shared {
	return &Shared{parent: parent, limit: limit}
}

// Context returns the context for work that starts now. It needs no cancelling.
func (s *Shared) Context() context.Context {
	s.mu.Lock()
	defer s.mu.Unlock()
	if now := time.Now(); s.current == nil || now.Sub(s.since) > s.limit/sharedFor {
		ctx, cancel := context.WithDeadline(s.parent, now.Add(s.limit))
		_ = cancel // Others may be using it until its deadline, which releases it.
		s.current, s.since = ctx, now
	}
	return s.current
}
