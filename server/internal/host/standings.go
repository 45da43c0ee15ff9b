package host

import (
	"context"
	"sync"

	"github.com/chessroom/chessroom/internal/node"
	"github.com/chessroom/chessroom/server/internal/web"
)

// hints reaches players' own sockets. The node subscribes once for all of them.
type hints struct {
	mu       sync.Mutex
	byPlayer map[string]map[*func([]byte)]struct{}
}

func (h *hints) tell(changed string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	// An empty id finds nobody, which is right: notices that are missed tell every socket already.
	for send := range h.byPlayer[changed] {
		(*send)(web.ChangedFrame)
	}
}

func (c *Club) watchStandings(ctx context.Context, n *node.Node) error {
	c.hints.byPlayer = map[string]map[*func([]byte)]struct{}{}
	stop, err := c.Roster.Watch(ctx, c.hints.tell)
	if err != nil {
		return err
	}
	context.AfterFunc(n.Context(), stop)
	if stop, err = c.Restrictions.Watch(ctx, c.hints.tell); err == nil {
		context.AfterFunc(n.Context(), stop)
	}
	return err
}

// StandingFeed is a [web.Feed] that sends [web.Changed] when the player may have become a member or
// a host, or been muted, or ceased to be.
func (c *Club) StandingFeed(_ context.Context, player string, send func([]byte)) (stop func(), err error) {
	h := &c.hints
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.byPlayer[player] == nil {
		h.byPlayer[player] = map[*func([]byte)]struct{}{}
	}
	h.byPlayer[player][&send] = struct{}{}
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if delete(h.byPlayer[player], &send); len(h.byPlayer[player]) == 0 {
			delete(h.byPlayer, player)
		}
	}, nil
}
