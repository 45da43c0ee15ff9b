package bots

import (
	"context"
	"slices"
	"sync"
	"time"
)

// roll lets all who ask who is connected share the calls to other nodes, however many pages ask.
type roll struct {
	mu    sync.Mutex
	began time.Time // the last call
	ids   []string
}

// call answers from a call that began no earlier than the question, and so is never out of date.
func (r *roll) call(ctx context.Context, connected func(context.Context) ([]string, error)) ([]string, error) {
	asked := time.Now()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.began.After(asked) {
		began := time.Now()
		ids, err := connected(ctx)
		if err != nil {
			return nil, err
		}
		slices.Sort(ids)
		r.began, r.ids = began, ids
	}
	return slices.Clone(r.ids), nil
}
