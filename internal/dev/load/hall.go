package load

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	distinctGames = 256
	seatedAtOnce  = 64 // tables
)

// hall is all the tables of a run.
type hall struct {
	tables    []*table
	listeners sync.WaitGroup

	ctx  context.Context // ends at the first failure
	fail context.CancelCauseFunc

	pliesLeft atomic.Int64
	done      chan struct{} // closed when none is left
}

func newHall(ctx context.Context, plan Plan) (*hall, error) {
	scripts := make([]script, min(plan.Rooms, distinctGames))
	for i := range scripts {
		var err error
		if scripts[i], err = newScript(uint64(i), plan); err != nil {
			return nil, err
		}
	}
	h := &hall{done: make(chan struct{})}
	h.ctx, h.fail = context.WithCancelCause(ctx)
	h.pliesLeft.Store(int64(plan.Rooms * plan.Plies))
	for i := range plan.Rooms {
		h.tables = append(h.tables, &table{
			script: scripts[i%len(scripts)], pace: plan.Pace, bots: plan.Bots, arrived: h.countPly, fail: h.fail,
			latencies: make([]time.Duration, plan.Plies),
		})
	}
	return h, nil
}

func (h *hall) countPly() {
	if h.pliesLeft.Add(-1) == 0 {
		close(h.done)
	}
}

func (h *hall) seat(to Target) error {
	group, ctx := errgroup.WithContext(h.ctx)
	group.SetLimit(seatedAtOnce)
	for _, t := range h.tables {
		group.Go(func() error {
			if err := t.seat(ctx, to); err != nil {
				return err
			}
			for side := range t.links {
				h.listeners.Go(func() { t.listen(side) })
			}
			return nil
		})
	}
	if err := group.Wait(); h.ctx.Err() == nil {
		return err
	}
	return context.Cause(h.ctx)
}

// play returns how long the games took.
func (h *hall) play() (time.Duration, error) {
	start := time.Now()
	for i, t := range h.tables {
		t.begin(start.Add(t.pace * time.Duration(i) / time.Duration(len(h.tables))))
	}
	select {
	case <-h.done:
		return time.Since(start), nil
	case <-h.ctx.Done():
		return 0, context.Cause(h.ctx)
	}
}

func (h *hall) latencies() []time.Duration {
	var all []time.Duration
	for _, t := range h.tables {
		all = append(all, t.latencies...)
	}
	return all
}

func (h *hall) close() {
	for _, t := range h.tables {
		t.close()
	}
	h.listeners.Wait()
}
