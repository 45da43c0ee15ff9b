package client

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"net/http"
	"net/url"
	"time"
)

// NewBot makes a player and upgrades it.
func (c *Client) NewBot(ctx context.Context, name string) (Session, error) {
	bot, err := c.NewSession(ctx, name)
	if err == nil {
		_, err = c.send(ctx, bot, http.MethodPost, "/api/bot/account/upgrade", nil)
	}
	return bot, err
}

// ChallengeAsWhite returns the id of the challenge, and so of its game.
func (c *Client) ChallengeAsWhite(ctx context.Context, as Session, username string, clock TimeControl) (string, error) {
	seconds := func(ms int64) float64 { return (time.Duration(ms) * time.Millisecond).Seconds() }
	request := map[string]any{"color": "white", "clock.limit": seconds(clock.InitialMs), "clock.increment": seconds(clock.IncrementMs)}
	var challenge struct{ ID string }
	err := c.call(ctx, as, http.MethodPost, "/api/challenge/"+url.PathEscape(username), request, &challenge)
	return challenge.ID, err
}

// AcceptChallenge starts its game.
func (c *Client) AcceptChallenge(ctx context.Context, as Session, id string) error {
	_, err := c.send(ctx, as, http.MethodPost, "/api/challenge/"+id+"/accept", nil)
	return err
}

// BotGame is a bot's stream of a game, by lichess's API. One goroutine may read while others write.
type BotGame struct {
	lines  *bufio.Scanner
	move   func(uci string) error
	hangUp context.CancelFunc
}

// OpenBotGame opens the stream. ctx bounds only the call.
func (c *Client) OpenBotGame(ctx context.Context, as Session, id string) (*BotGame, error) {
	lasting, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, hangUp)()
	resp, err := c.open(lasting, as, http.MethodGet, "/api/bot/game/stream/"+id, nil) //nolint:bodyclose // Hanging up closes it.
	if err != nil {
		hangUp()
		return nil, err
	}
	return &BotGame{lines: bufio.NewScanner(resp.Body), hangUp: hangUp, move: func(uci string) error {
		_, err := c.send(lasting, as, http.MethodPost, "/api/bot/game/"+id+"/move/"+uci, nil)
		return err
	}}, nil
}

// Read returns the next line that is not empty. It is good until the next call.
func (g *BotGame) Read() ([]byte, error) {
	for g.lines.Scan() {
		if line := g.lines.Bytes(); len(line) > 0 {
			return line, nil
		}
	}
	return nil, cmp.Or(g.lines.Err(), io.EOF)
}

// Write plays a move, and waits for the answer.
func (g *BotGame) Write(uci []byte) error { return g.move(string(uci)) }

// Close hangs up.
func (g *BotGame) Close() { g.hangUp() }
