package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/redistest"
	"github.com/chessroom/chessroom/server"
)

// place is a store, as the flag that names it.
type place struct{ flag, value string }

func newFolder(t testing.TB) place { return place{"--data", t.TempDir()} }
func newRedis(t testing.TB) place  { return place{"--redis-url", redistest.Start(t).URL()} }

var eachStore = map[string]func(testing.TB) place{"sqlite": newFolder, "redis": newRedis}

func onEachStore(t *testing.T, test func(*testing.T, place)) {
	for name, newPlace := range eachStore {
		t.Run(name, func(t *testing.T) { test(t, newPlace(t)) })
	}
}

func (p place) args(args ...string) []string { return append(args, p.flag, p.value) }

// run runs a command that must succeed, and returns its standard output.
func (p place) run(t testing.TB, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := run(t.Context(), p.args(args...), streams{nil, &stdout, &stderr}); status != 0 {
		t.Fatalf("%q exited %d: %s", args, status, &stderr)
	}
	return stdout.String()
}

// backend opens the store as a tool does. The caller closes it.
func (p place) backend(t testing.TB) *backend.Backend {
	t.Helper()
	config := backend.Config{DataDir: p.value}
	if p.flag == "--redis-url" {
		config = backend.Config{RedisURL: p.value}
	}
	return need(backend.Open(t.Context(), config))(t)
}

// club is a running server, with a client of it.
type club struct {
	*client.Client
	t    testing.TB
	ctx  context.Context
	url  string
	stop func()
}

func (p place) serve(t testing.TB) *club {
	t.Helper()
	config := server.Config{DataDir: p.value, NoRateLimits: true}
	if p.flag == "--redis-url" {
		config = server.Config{RedisURL: p.value, NoRateLimits: true}
	}
	node := need(server.New(t.Context(), config))(t)
	web := httptest.NewServer(node)
	stop := sync.OnceFunc(func() {
		_ = node.Close()
		web.Close()
	})
	t.Cleanup(stop)
	return &club{Client: need(client.New(web.URL))(t), t: t, ctx: t.Context(), url: web.URL, stop: stop}
}

// need unwraps a call's result: need(os.ReadFile(path))(t).
func need[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		succeed(t, err)
		return value
	}
}

func decode[T any](t testing.TB, data []byte) (value T) {
	t.Helper()
	succeed(t, json.Unmarshal(data, &value))
	return value
}

func succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func mentions(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func (c *club) player(name string) client.Session {
	c.t.Helper()
	return need(c.NewSession(c.ctx, name))(c.t)
}

func (c *club) room(name string) client.Room {
	c.t.Helper()
	return need(c.Room(c.ctx, name))(c.t)
}

func (c *club) page(path string) string {
	c.t.Helper()
	return string(need(c.Get(c.ctx, path))(c.t))
}

// send makes a request that must succeed, to a route such as "GET /readyz", and returns the answer.
func (c *club) send(as client.Session, route, body string) []byte {
	c.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request := need(http.NewRequestWithContext(c.ctx, method, c.url+path, strings.NewReader(body)))(c.t)
	request.Header.Set("Authorization", "Bearer "+as.Token)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	succeed(c.t, err)
	defer response.Body.Close()
	data := need(io.ReadAll(response.Body))(c.t)
	if response.StatusCode >= http.StatusBadRequest {
		c.t.Fatalf("%s: %s", route, data)
	}
	return data
}

func (c *club) pageAs(as client.Session, path string) string {
	c.t.Helper()
	return string(c.send(as, "GET "+path, ""))
}

// awaitPage waits for a text that no message announces.
func (c *club) awaitPage(as client.Session, path, text string) {
	c.t.Helper()
	giveUp := time.After(time.Minute)
	for tick := time.Tick(20 * time.Millisecond); ; <-tick {
		page := c.pageAs(as, path)
		if strings.Contains(page, text) {
			return
		}
		select {
		case <-giveUp:
			c.t.Fatalf("no %q in:\n%s", text, page)
		default:
		}
	}
}

func (c *club) review(as client.Session, game string) {
	c.t.Helper()
	mentions(c.t, string(c.send(as, "POST /api/v1/games/"+game+"/review", "")), `"accuracy"`)
}

// seat is a player's socket in a room.
type seat struct {
	t        testing.TB
	socket   *client.Socket
	messages chan client.Message // closed when the socket is, for the reason in err
	err      error
	room     client.Room // as of the last message that was taken
}

func (c *club) join(as client.Session, room string) *seat {
	c.t.Helper()
	s := &seat{t: c.t, socket: need(c.Join(c.ctx, as, room))(c.t), messages: make(chan client.Message, 500)}
	c.t.Cleanup(s.socket.Close)
	go func() { // A socket answers the server's pings only while it is being read.
		defer close(s.messages)
		for {
			var message client.Message
			if message, s.err = s.socket.Next(); s.err != nil {
				return
			}
			s.messages <- message
		}
	}()
	s.next()
	return s
}

// open makes a room in which host has White, and joins it.
func (c *club) open(host client.Session, settings client.Settings) *seat {
	c.t.Helper()
	settings.Color = "white"
	need(c.CreateRoom(c.ctx, host, settings))(c.t)
	return c.join(host, settings.Name)
}

// table is the two seats of a game, White's first.
type table [2]*seat

func (c *club) start(white, black client.Session, settings client.Settings) table {
	c.t.Helper()
	seats := table{c.open(white, settings), c.join(black, settings.Name)}
	seats[1].do(client.Command{Type: "sit"})
	return seats
}

// play plays moves in UCI, of which the first follows so many plies.
func (seats table) play(plies int, moves string) {
	seats[0].t.Helper()
	for i, uci := range strings.Fields(moves) {
		seats[(plies+i)%2].do(client.MoveCommand("", uci, plies+i))
	}
}

func (s *seat) receive() (message client.Message, open bool) {
	s.t.Helper()
	select {
	case message, open = <-s.messages:
	case <-time.After(time.Minute):
		s.t.Fatalf("nothing came in room %q", s.room.Name)
	}
	return message, open
}

func (s *seat) next() client.Message {
	s.t.Helper()
	message, open := s.receive()
	if !open {
		s.t.Fatal(s.err)
	}
	s.room = need(s.room.Follow(message))(s.t)
	return message
}

func (s *seat) do(command client.Command) {
	s.t.Helper()
	command.ID = rand.Text()
	succeed(s.t, s.socket.Send(command))
	message := s.next()
	for message.ID != command.ID {
		message = s.next()
	}
	succeed(s.t, message.Err())
}

func (s *seat) await(condition func(client.Room) bool) {
	s.t.Helper()
	for !condition(s.room) {
		s.next()
	}
}

// awaitExpulsion waits for the server to close the socket.
func (s *seat) awaitExpulsion() {
	s.t.Helper()
	for open := true; open; {
		_, open = s.receive()
	}
	if client.CloseCode(s.err) < 0 {
		s.t.Fatalf("the socket was lost, and not closed: %v", s.err)
	}
}
