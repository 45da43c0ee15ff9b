package server

import (
	"context"
	"crypto/rand"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"nhooyr.io/websocket"
)

// testSocket keeps all that it is sent, and fails the test at a repeated move or a gap.
type testSocket struct {
	t    *testing.T
	conn *websocket.Conn

	mu       sync.Mutex
	messages []doc
	seen     int // how many of them await has passed
	plies    int
	err      error
	news     chan struct{}
}

// dial opens a socket that nobody reads, or returns the refusal.
func (c testClient) dial(path string) (*websocket.Conn, testResponse) {
	t := c.node.t
	t.Helper()
	options := &websocket.DialOptions{HTTPClient: c.node.web, HTTPHeader: c.header, Host: c.header.Get("Host")}
	conn, response, err := websocket.Dial(t.Context(), c.node.url+path, options)
	if response == nil {
		t.Fatal(err)
	}
	if err != nil {
		return nil, readResponse(t, response)
	}
	conn.SetReadLimit(-1)
	return conn, testResponse{}
}

// refusedSocket returns the answer to a handshake that must fail.
func (c testClient) refusedSocket(path string) testResponse {
	c.node.t.Helper()
	conn, refusal := c.dial(path)
	if conn != nil {
		c.node.t.Fatalf("%s opened", path)
	}
	return refusal
}

// open connects to a socket, which lasts until it is dropped or the server stops.
func (c testClient) open(path string) *testSocket {
	c.node.t.Helper()
	conn, refusal := c.dial(path)
	if conn == nil {
		c.node.t.Fatalf("%s was refused: %d %s", path, refusal.status, refusal.raw)
	}
	k := &testSocket{t: c.node.t, conn: conn, news: make(chan struct{}, 1)}
	go k.listen()
	return k
}

// join connects to a room, and checks that the room comes first. await will see that message too.
func (c testClient) join(room string) *testSocket {
	c.node.t.Helper()
	k := c.open(roomPath(room) + "/ws")
	k.wait("a first message", func() bool { return len(k.messages) > 0 })
	k.history()[0].has(`{"type":"room"}`)
	return k
}

func (k *testSocket) listen() {
	for ended := false; !ended; {
		_, frame, err := k.conn.Read(context.Background())
		k.mu.Lock()
		if k.err, ended = err, err != nil; !ended {
			k.keep(parseDoc(k.t, frame))
		}
		k.mu.Unlock()
		select {
		case k.news <- struct{}{}:
		default:
		}
	}
	k.drop()
}

func (k *testSocket) keep(m doc) {
	k.messages = append(k.messages, m)
	switch m.at("type") {
	case "room":
		moves, _ := m.at("room.game.moves").([]any)
		k.plies = len(moves)
	case "move":
		if k.plies++; m.at("ply") != float64(k.plies) {
			k.t.Errorf("expected ply %d, got %s", k.plies, m.raw)
		}
	}
}

// wait calls done with mu held, after each message, until it reports true.
func (k *testSocket) wait(what string, done func() bool) {
	k.t.Helper()
	timeout := time.NewTimer(patience)
	defer timeout.Stop()
	for {
		k.mu.Lock()
		ok, err, last := done(), k.err, k.messages[max(0, len(k.messages)-1):]
		k.mu.Unlock()
		if ok {
			return
		}
		if err == nil {
			select {
			case <-k.news:
				continue
			case <-timeout.C:
				err = context.DeadlineExceeded
			}
		}
		for _, m := range last {
			k.t.Logf("the last message: %.3000s", m.raw)
		}
		k.t.Fatalf("waiting for %s: %v", what, err)
	}
}

// await skips to the next message that matches a pattern.
func (k *testSocket) await(pattern string, args ...any) (found doc) {
	k.t.Helper()
	k.wait(jsonf(pattern, args...), func() bool {
		for k.seen < len(k.messages) {
			found = k.messages[k.seen]
			if k.seen++; found.matches(pattern, args...) {
				return true
			}
		}
		return false
	})
	return found
}

func (k *testSocket) awaitRoom(pattern string, args ...any) doc {
	k.t.Helper()
	return k.await(`{"type":"room","room":`+pattern+`}`, args...)
}

func (k *testSocket) awaitClose(code int) {
	k.t.Helper()
	k.wait("the close", func() bool { return k.err != nil })
	if got := websocket.CloseStatus(k.err); int(got) != code {
		k.t.Fatalf("closed with %v, want code %d", k.err, code)
	}
}

func (k *testSocket) history() []doc {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.messages
}

// count returns how many of the messages so far match a pattern.
func (k *testSocket) count(pattern string, args ...any) (n int) {
	for _, m := range k.history() {
		if m.matches(pattern, args...) {
			n++
		}
	}
	return n
}

func (k *testSocket) write(frame string) {
	k.t.Helper()
	must(k.t, k.conn.Write(k.t.Context(), websocket.MessageText, []byte(frame)))
}

// exchange sends a frame and returns the next answer, whichever broadcasts come before it.
func (k *testSocket) exchange(frame string) (answer doc) {
	k.t.Helper()
	next := len(k.history())
	k.write(frame)
	k.wait("an answer to "+frame, func() bool {
		for ; next < len(k.messages); next++ {
			if answer = k.messages[next]; answer.at("type") == "ok" || answer.at("type") == "error" {
				return true
			}
		}
		return false
	})
	return answer
}

// try sends a command with a new id, and returns "ok" or the error's code.
func (k *testSocket) try(command string, args ...any) string {
	k.t.Helper()
	id := rand.Text()
	answer := k.exchange(`{"id":"`+id+`",`+jsonf(command, args...)[1:]).has(`{"id":%q}`, id)
	if answer.at("type") == "ok" {
		return "ok"
	}
	return answer.text("code")
}

func (k *testSocket) gets(want, command string, args ...any) {
	k.t.Helper()
	if got := k.try(command, args...); got != want {
		k.t.Fatalf("%s got %s, want %s", jsonf(command, args...), got, want)
	}
}

func (k *testSocket) do(command string, args ...any) {
	k.t.Helper()
	k.gets("ok", command, args...)
}

// drop cuts the connection without a word.
func (k *testSocket) drop() { _ = k.conn.CloseNow() }

// testGame is a game between Ann, who has White, and Bo.
type testGame struct {
	room, id     string
	ann, bo      testClient
	white, black *testSocket
	plies        int
}

// startGame takes more of the room's options as JSON fields, each with a comma before it.
func (n *testNode) startGame(options string) *testGame {
	n.t.Helper()
	return startGameOf(n.player("Ann"), n.player("Bo"), options)
}

func startGameOf(ann, bo testClient, options string) *testGame {
	ann.node.t.Helper()
	room := ann.create(`{"color":"white"` + options + `}`)
	g := &testGame{room: room.text("name"), id: room.text("game.id"), ann: ann, bo: bo}
	g.white, g.black = ann.join(g.room), bo.join(g.room)
	g.black.do(`{"type":"sit"}`)
	const started = `{"status":"playing","white":{"online":true},"black":{"online":true}}`
	g.white.awaitRoom(started)
	g.black.awaitRoom(started)
	return g
}

// play plays moves in UCI, each once its player has seen the one before.
func (g *testGame) play(moves string) {
	g.white.t.Helper()
	for uci := range strings.FieldsSeq(moves) {
		mover, other := g.white, g.black
		if g.plies%2 == 1 {
			mover, other = other, mover
		}
		mover.do(`{"type":"move","uci":%q,"ply":%d}`, uci, g.plies)
		g.plies++
		other.wait("the move "+uci, func() bool { return other.plies == g.plies })
	}
}

// state reads the room over HTTP.
func (g *testGame) state() doc {
	g.white.t.Helper()
	return g.ann.get(roomPath(g.room)).is(http.StatusOK, `{}`)
}

const (
	foolsMate  = "f2f3 e7e5 g2g4 d8h4"
	blitzClock = `,"clock":{"initialMs":300000,"incrementMs":3000}`
)
