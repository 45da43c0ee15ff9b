package sets

import (
	"context"
	"errors"
	"sync"

	"github.com/chessroom/chessroom/internal/store"
)

// Send opens a set to the pupils, and calls them to it. Sending it again calls them again.
func (s *Service) Send(ctx context.Context, id string) (Set, error) {
	now := s.node.Now().UnixMilli()
	return s.edit(ctx, id, func(set *Set) error {
		if set.Count == 0 {
			return ErrEmpty
		}
		set.Sent = now
		return nil
	})
}

// TakeBack closes a set to the pupils. Their work is kept.
func (s *Service) TakeBack(ctx context.Context, id string) (Set, error) {
	return s.edit(ctx, id, func(set *Set) error {
		set.Sent = 0
		return nil
	})
}

// Call tells a pupil of the open set that was sent last.
type Call struct {
	Set *Set `json:"set"` // nil if none is open
	// Fresh says that it has been sent this moment, and not before the listener came.
	Fresh bool `json:"fresh,omitempty"`
}

// herald passes one node's reading of the shelf on to all who are connected to it.
type herald struct {
	mu        sync.Mutex
	latest    Set
	listeners map[*func(Call)]struct{}
}

func (s *Service) announce(ctx context.Context) error {
	all, err := s.All(ctx)
	if err != nil && !errors.Is(err, store.ErrDamaged) { // A damaged shelf must not keep a server from starting.
		return err
	}
	var latest Set
	for _, set := range all {
		if set.Sent > latest.Sent {
			latest = set
		}
	}
	h := &s.herald
	h.mu.Lock()
	defer h.mu.Unlock()
	if latest != h.latest {
		call := callTo(latest)
		call.Fresh, h.latest = latest.Sent > h.latest.Sent, latest
		for hear := range h.listeners {
			(*hear)(call)
		}
	}
	return nil
}

func callTo(set Set) Call {
	if set.Sent == 0 {
		return Call{}
	}
	return Call{Set: &set}
}

// Listen calls hear at once, and then at each change, with no read of the store.
// hear must not block.
func (s *Service) Listen(hear func(Call)) (stop func()) {
	h := &s.herald
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.listeners == nil {
		h.listeners = map[*func(Call)]struct{}{}
	}
	h.listeners[&hear] = struct{}{}
	hear(callTo(h.latest))
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.listeners, &hear)
	}
}
