// Package node is one process's place among those that serve a store. It keeps the process's lease
// by a heartbeat, knows the store's time and outages, and runs background work until it is closed.
// All of a process's services share one node.
package node

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/singleflight"

	"github.com/chessroom/chessroom/internal/store"
)

// Node is safe for concurrent use.
type Node struct {
	id    string
	store store.Store
	log   *slog.Logger

	rereadEvery time.Duration // see Follow

	flight singleflight.Group
	last   atomic.Pointer[pulse]

	lastLasting time.Time // when a lasting heartbeat was last sent; guarded by flight
	timers      timers

	ctx    context.Context
	cancel context.CancelFunc
	work   sync.WaitGroup

	mu         sync.Mutex
	closing    bool
	onNewLease []func()
	onOutage   []func()
}

// Start sends a first heartbeat, and keeps beating until the node is closed, whatever becomes of ctx.
func Start(ctx context.Context, st store.Store, log *slog.Logger) (*Node, error) {
	n := &Node{id: uuid.NewString(), store: st, log: log, rereadEvery: rereadEvery}
	if err := n.send(); err != nil && !errors.Is(err, store.ErrFull) {
		return nil, err
	}
	n.ctx, n.cancel = context.WithCancel(context.WithoutCancel(ctx))
	n.Every(beatEvery, "heartbeat", n.beat)
	return n, nil
}

// ID is what the store knows the node by.
func (n *Node) ID() string { return n.id }

// Context ends when the node closes.
func (n *Node) Context() context.Context { return n.ctx }

// Close stops all work, waits for it, and ends the node's lease. Call it once.
func (n *Node) Close() {
	n.mu.Lock()
	n.closing = true
	n.mu.Unlock()
	n.cancel()
	n.work.Wait()

	// Best effort, and brief: the lease also runs out by itself.
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if err := n.store.Retire(ctx, n.id); err != nil {
		n.log.Warn("could not end this node's lease", "error", err)
	}
}

// Go runs work in the background, for Close to wait on. It does nothing once the node is closing.
func (n *Node) Go(work func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.closing {
		n.work.Go(work)
	}
}

// Every runs a job now and at each interval until the node closes. It logs when the job starts and
// stops failing, so that an outage is a few lines however long it lasts.
func (n *Node) Every(interval time.Duration, name string, job func(context.Context) error) {
	n.Go(func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for failing := false; ; {
			err := job(n.ctx)
			switch {
			case n.ctx.Err() != nil:
				return
			case err != nil && !failing:
				n.log.Warn("upkeep is failing", "job", name, "error", err)
			case err == nil && failing:
				n.log.Info("upkeep works again", "job", name)
			}
			failing = err != nil
			select {
			case <-ticker.C:
			case <-n.ctx.Done():
				return
			}
		}
	})
}
