package rooms

import (
	"context"
	"sync"

	"github.com/chessroom/chessroom/internal/store"
)

// census counts the players who are online through this node, and reports them in batches.
type census struct {
	store store.Nodes
	node  string

	reporting chan struct{} // a lock, so that reports reach the store in order

	mu      sync.Mutex
	sockets map[string]int      // by player
	changed map[string]struct{} // players whom the store may have wrong
}

func newCensus(nodes store.Nodes, node string) *census {
	return &census{
		store: nodes, node: node, reporting: make(chan struct{}, 1),
		sockets: map[string]int{}, changed: map[string]struct{}{},
	}
}

func (c *census) arrive(player string) { c.add(player, 1) }
func (c *census) depart(player string) { c.add(player, -1) }

func (c *census) add(player string, sockets int) {
	if player == "" { // Without a session, one person's tabs cannot be told from several people.
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	before := c.sockets[player]
	c.sockets[player] += sockets
	if c.sockets[player] == 0 {
		delete(c.sockets, player)
	}
	if before == 0 || before+sockets == 0 {
		c.changed[player] = struct{}{}
	}
}

// forgetReports has everyone reported again, for a store that has dropped this node's lease.
func (c *census) forgetReports() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for player := range c.sockets {
		c.changed[player] = struct{}{}
	}
}

// report tells the store who has come and gone.
func (c *census) report(ctx context.Context) error {
	select {
	case c.reporting <- struct{}{}:
		defer func() { <-c.reporting }()
	case <-ctx.Done():
		return ctx.Err()
	}
	came, went := c.takeChanges()
	if len(came)+len(went) == 0 {
		return nil
	}
	err := c.store.SetOnline(ctx, c.node, came, went)
	if err != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		for _, player := range append(came, went...) {
			c.changed[player] = struct{}{}
		}
	}
	return err
}

func (c *census) takeChanges() (came, went []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for player := range c.changed {
		if c.sockets[player] > 0 {
			came = append(came, player)
		} else {
			went = append(went, player)
		}
	}
	clear(c.changed)
	return came, went
}

// count returns the number of players online through any node.
func (c *census) count(ctx context.Context) (int, error) {
	_ = c.report(ctx) // A store that cannot be written can still be counted; upkeep tries again.
	players, err := c.store.CountOnline(ctx)
	return players, unavailable(err)
}
