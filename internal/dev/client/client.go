// Package client speaks Chessroom's HTTP and WebSocket API, for tests and the load tool. It knows
// only the wire, so it checks the server as an outside program would. It connects to nothing but
// the loopback interface.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"syscall"
)

// ErrNotLoopback refuses a server that is not on this machine.
var ErrNotLoopback = errors.New("not a loopback address")

// Client talks to one server. It is safe for concurrent use.
type Client struct{ base string }

// New returns a client of the server whose home page is at base. It makes no connection.
func New(base string) (*Client, error) {
	u, err := url.Parse(base)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("%q is not an http or https URL", base)
	}
	if ip, _ := netip.ParseAddr(u.Hostname()); !ip.IsLoopback() && u.Hostname() != "localhost" {
		return nil, fmt.Errorf("%q is %w", u.Hostname(), ErrNotLoopback)
	}
	return &Client{strings.TrimSuffix(base, "/")}, nil
}

// loopback uses no proxy, and checks each address as it is dialled: neither a redirect nor an odd
// hosts file can send it elsewhere.
var loopback = &http.Client{
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	Transport: &http.Transport{
		MaxIdleConnsPerHost: 64,
		DialContext:         (&net.Dialer{Control: requireLoopback}).DialContext,
	},
}

func requireLoopback(_, address string, _ syscall.RawConn) error {
	if to, _ := netip.ParseAddrPort(address); !to.Addr().IsLoopback() {
		return fmt.Errorf("%s is %w", address, ErrNotLoopback)
	}
	return nil
}

// NewSession makes a player.
func (c *Client) NewSession(ctx context.Context, name string) (s Session, err error) {
	err = c.call(ctx, Session{}, http.MethodPost, "/api/v1/sessions", map[string]string{"name": name}, &s)
	return s, err
}

// CreateRoom opens a room, with its creator seated.
func (c *Client) CreateRoom(ctx context.Context, as Session, settings Settings) (r Room, err error) {
	err = c.call(ctx, as, http.MethodPost, "/api/v1/rooms", settings, &r)
	return r, err
}

// Pair asks for a quick pairing.
func (c *Client) Pair(ctx context.Context, as Session, clock *TimeControl) (r Room, err error) {
	err = c.call(ctx, as, http.MethodPost, "/api/v1/pairings", Settings{Clock: clock}, &r)
	return r, err
}

// Room reads a room.
func (c *Client) Room(ctx context.Context, name string) (r Room, err error) {
	err = c.call(ctx, Session{}, http.MethodGet, roomPath(name), nil, &r)
	return r, err
}

// Game reads a game, running or finished.
func (c *Client) Game(ctx context.Context, id string) (g Game, err error) {
	err = c.call(ctx, Session{}, http.MethodGet, "/api/v1/games/"+id, nil, &g)
	return g, err
}

// EndedGames reads the first page of a player's ended games, which are given without their moves.
func (c *Client) EndedGames(ctx context.Context, as Session) ([]Game, error) {
	var list struct{ Ended []Game }
	err := c.call(ctx, as, http.MethodGet, "/api/v1/me/games", nil, &list)
	return list.Ended, err
}

// CurrentGames reads a player's games that have not ended.
func (c *Client) CurrentGames(ctx context.Context, as Session) ([]Game, error) {
	var list struct{ Current []Game }
	err := c.call(ctx, as, http.MethodGet, "/api/v1/me/games", nil, &list)
	return list.Current, err
}

// Lobby reads the first page of the lobby.
func (c *Client) Lobby(ctx context.Context) (l Lobby, err error) {
	err = c.call(ctx, Session{}, http.MethodGet, "/api/v1/lobby", nil, &l)
	return l, err
}

// Get returns the body of any page, such as "/readyz".
func (c *Client) Get(ctx context.Context, path string) ([]byte, error) {
	return c.send(ctx, Session{}, http.MethodGet, path, nil)
}

// Post sends a body as it is, with no session, and returns the answer's.
func (c *Client) Post(ctx context.Context, path string, body []byte) ([]byte, error) {
	return c.send(ctx, Session{}, http.MethodPost, path, body)
}

// Metrics returns the server's Prometheus samples, by name with labels.
func (c *Client) Metrics(ctx context.Context) (map[string]float64, error) {
	page, err := c.Get(ctx, "/metrics")
	if err != nil {
		return nil, err
	}
	samples := map[string]float64{}
	for line := range strings.Lines(string(page)) {
		space := strings.LastIndexByte(line, ' ')
		if space < 0 || line[0] == '#' {
			continue
		}
		if samples[line[:space]], err = strconv.ParseFloat(strings.TrimSpace(line[space:]), 64); err != nil {
			return nil, fmt.Errorf("metric %q: %w", line, err)
		}
	}
	return samples, nil
}

func roomPath(name string) string { return "/api/v1/rooms/" + url.PathEscape(name) }

func (c *Client) call(ctx context.Context, as Session, method, path string, request, reply any) (err error) {
	var body []byte
	if request != nil {
		if body, err = json.Marshal(request); err != nil {
			return err
		}
	}
	if body, err = c.send(ctx, as, method, path, body); err != nil {
		return err
	}
	return json.Unmarshal(body, reply)
}

func (c *Client) send(ctx context.Context, as Session, method, path string, body []byte) ([]byte, error) {
	resp, err := c.open(ctx, as, method, path, body)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}

// open returns a response that is no refusal, whose body must be closed.
func (c *Client) open(ctx context.Context, as Session, method, path string, body []byte) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, c.base+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header = as.header()
	if body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	resp, err := loopback.Do(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode >= http.StatusMultipleChoices {
		defer resp.Body.Close()
		return nil, refusal(resp)
	}
	return resp, nil
}

func refusal(resp *http.Response) error {
	var body struct{ Error Error }
	if json.NewDecoder(resp.Body).Decode(&body) != nil {
		body.Error.Message = resp.Status
	}
	body.Error.Status = resp.StatusCode
	return &body.Error
}
