package client

import (
	"context"
	"net/http"
)

// Bot is one of a player's own.
type Bot struct {
	ID, Name, Token string
	Online          bool
}

// Mishap is what a bot's owner is told of a refused move or a lost game.
type Mishap struct{ Kind string }

// Home returns the address of the server's home page.
func (c *Client) Home() string { return c.base }

// MakeBot makes a bot under a player's name.
func (c *Client) MakeBot(ctx context.Context, as Session, name string) (b Bot, err error) {
	err = c.call(ctx, as, http.MethodPost, "/api/v1/me/bots", map[string]string{"name": name}, &b)
	return b, err
}

// Bots returns a player's own.
func (c *Client) Bots(ctx context.Context, as Session) ([]Bot, error) {
	var list struct{ Bots []Bot }
	err := c.call(ctx, as, http.MethodGet, "/api/v1/me/bots", nil, &list)
	return list.Bots, err
}

// Mishaps returns those of one of a player's bots, newest first.
func (c *Client) Mishaps(ctx context.Context, as Session, bot string) ([]Mishap, error) {
	var list struct{ Mishaps []Mishap }
	err := c.call(ctx, as, http.MethodGet, "/api/v1/me/bots/"+bot+"/mishaps", nil, &list)
	return list.Mishaps, err
}
