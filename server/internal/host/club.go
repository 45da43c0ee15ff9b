package host

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/club/settings"
	"github.com/chessroom/chessroom/internal/node"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// Club is a node's view of what the hosts have decided. It tells every open page of a change, and
// guards what the switches forbid. It is safe for concurrent use.
type Club struct {
	Settings     *settings.Keeper
	Restrictions *settings.Restrictions
	Roster       *members.Roster
	Players      *players.Directory
	Games        store.Games
	Rooms        *rooms.Service
	Addresses    *Addresses
	// Alone says that the store can have no other node.
	Alone bool

	connected func(context.Context) ([]string, error) // the players, over all nodes
	hints     hints

	mu        sync.Mutex
	posted    settings.Posted
	listeners map[*func(settings.Posted)]struct{}
}

// Start follows the store, and sends guests out of a closed club, until the node closes.
func (c *Club) Start(ctx context.Context, n *node.Node, connections *web.Connections) error {
	c.listeners = map[*func(settings.Posted)]struct{}{}
	if _, err := n.Follow(ctx, settings.Topic, c.readSettings); err != nil {
		return err
	}
	if _, err := n.Follow(ctx, members.HostsTopic, c.readHosts); err != nil {
		return err
	}
	if err := c.watchStandings(ctx, n); err != nil {
		return err
	}
	n.Every(guestSweep, "members only", func(ctx context.Context) error { return c.sendGuestsOut(ctx, connections) })
	if c.Alone {
		c.connected = func(context.Context) ([]string, error) { return connections.Present(), nil }
		return nil
	}
	roll, err := n.NewRollCall(ctx, connections.Present)
	c.connected = roll.Call
	return err
}

// Connected returns the players who have a connection, on any node.
func (c *Club) Connected(ctx context.Context) ([]string, error) { return c.connected(ctx) }

func (c *Club) readSettings(ctx context.Context) error {
	s, err := c.Settings.Read(ctx)
	if err == nil {
		address := c.Addresses.chosen(s)
		c.post(func(p *settings.Posted) { p.Switches, p.Address = s.Switches, address })
	}
	return err
}

func (c *Club) readHosts(ctx context.Context) error {
	hosted, err := c.Roster.HasHost(ctx)
	if err == nil {
		c.post(func(p *settings.Posted) { p.Hosted = hosted })
	}
	return err
}

func (c *Club) post(edit func(*settings.Posted)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	before := c.posted
	if edit(&c.posted); c.posted != before {
		for hear := range c.listeners {
			(*hear)(c.posted)
		}
	}
}

func (c *Club) lastPosted() settings.Posted {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.posted
}

// listen calls hear at each change, and first of all if greet is set. hear must not block.
func (c *Club) listen(greet bool, hear func(settings.Posted)) (stop func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.listeners[&hear] = struct{}{}; greet {
		hear(c.posted)
	}
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.listeners, &hear)
	}
}

// Posted returns what a page is told as it loads.
func (c *Club) Posted(ctx context.Context) settings.Posted {
	s := c.Settings.Now(ctx)
	return settings.Posted{Switches: s.Switches, Hosted: c.lastPosted().Hosted, Address: c.Addresses.chosen(s)}
}

// Feed is a [web.Feed] of the same.
func (c *Club) Feed(_ context.Context, _ string, send func([]byte)) (stop func(), err error) {
	return c.listen(true, func(p settings.Posted) {
		frame, _ := json.Marshal(clubNews{ClubMessage, p}) // Plain data, which cannot fail.
		send(frame)
	}), nil
}
