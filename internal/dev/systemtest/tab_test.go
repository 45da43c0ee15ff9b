//go:build linux

package systemtest

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/dev/client"
)

// tab is a room's page: a socket, and all that has come through it. Unlike a page, it does not
// reconnect.
type tab struct {
	t       *testing.T
	session client.Session
	name    string // the room's
	socket  *client.Socket

	mu      sync.Mutex
	view    view
	changed chan struct{}
}

type view struct {
	client.Room
	heard []client.Message
	ended error // why the socket closed
}

// open returns once the room has arrived.
func (n *node) open(as client.Session, room string) *tab {
	n.t.Helper()
	socket, err := n.api().Join(n.t.Context(), as, room)
	check(n.t, err)
	b := &tab{t: n.t, session: as, name: room, socket: socket, changed: make(chan struct{}, 1)}
	var reader sync.WaitGroup
	reader.Go(b.read)
	n.t.Cleanup(func() {
		socket.Close()
		reader.Wait()
	})
	b.await("the room", func(v view) bool { return v.Name != "" })
	return b
}

// reopen is the same player's page after it has reconnected, to n.
func (n *node) reopen(b *tab) *tab {
	n.t.Helper()
	return n.open(b.session, b.name)
}

func (b *tab) read() {
	for v := (view{}); v.ended == nil; {
		var m client.Message
		if m, v.ended = b.socket.Next(); v.ended == nil {
			v.heard = append(v.heard, m)
			var err error
			if v.Room, err = v.Follow(m); err != nil {
				b.t.Error(err)
			}
		}
		b.mu.Lock()
		b.view = v
		b.mu.Unlock()
		select {
		case b.changed <- struct{}{}:
		default:
		}
	}
}

func (b *tab) now() view {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.view
}

func (b *tab) await(what string, holds func(view) bool) view {
	b.t.Helper()
	for timeout := time.After(patience); ; {
		v := b.now()
		if holds(v) {
			return v
		}
		if v.ended != nil {
			b.t.Fatalf("%s was waiting for %s: %v", b.session.Player.Name, what, v.ended)
		}
		select {
		case <-b.changed:
		case <-timeout:
			b.t.Fatalf("%s waited in vain for %s; the room is %+v", b.session.Player.Name, what, v.Room)
		}
	}
}

func (b *tab) awaitPly(ply int) view {
	b.t.Helper()
	return b.await(fmt.Sprint("ply ", ply), func(v view) bool { return len(v.Game.Moves) >= ply })
}

func (b *tab) awaitResult() client.Result {
	b.t.Helper()
	return *b.await("a result", func(v view) bool { return v.Game.Result != nil }).Game.Result
}

func (b *tab) awaitClose() (code int) {
	b.t.Helper()
	return client.CloseCode(b.await("the socket to close", func(v view) bool { return v.ended != nil }).ended)
}

// do sends a command, under a new id unless it has one, and returns the server's refusal, if any.
func (b *tab) do(c client.Command) error {
	b.t.Helper()
	if c.ID == "" {
		c.ID = uuid.NewString()
	}
	from := len(b.now().heard)
	check(b.t, b.socket.Send(c))
	isAnswer := func(m client.Message) bool { return m.ID == c.ID && (m.Type == "ok" || m.Type == "error") }
	heard := b.await("the answer to "+c.Type, func(v view) bool { return slices.ContainsFunc(v.heard[from:], isAnswer) }).heard[from:]
	return heard[slices.IndexFunc(heard, isAnswer)].Err()
}

// game is two people's tabs, White's first.
type game [2]*tab

// startGame seats Ann as White through one node, and Bo as Black through another, or the same.
func startGame(whiteNode, blackNode *node, clock *client.TimeControl) game {
	t := whiteNode.t
	t.Helper()
	ann, bo := whiteNode.newSession("Ann"), blackNode.newSession("Bo")
	room, err := whiteNode.api().CreateRoom(t.Context(), ann, client.Settings{Color: "white", Clock: clock})
	check(t, err)
	g := game{whiteNode.open(ann, room.Name), blackNode.open(bo, room.Name)}
	check(t, g[1].do(client.Command{Type: "sit"}))
	for _, b := range g {
		b.await("the start", func(v view) bool { return v.Status == "playing" && v.White.Online && v.Black.Online })
	}
	return g
}

// play makes each move, and waits until both players have it.
func (g game) play(moves ...string) {
	t := g[0].t
	t.Helper()
	for _, uci := range moves {
		ply := len(g[0].now().Game.Moves)
		check(t, g[ply%2].do(client.MoveCommand("", uci, ply)))
		g[0].awaitPly(ply + 1)
		g[1].awaitPly(ply + 1)
	}
}

func wantMoves(t *testing.T, got client.Game, want ...string) {
	t.Helper()
	if !slices.Equal(got.UCI(), want) {
		t.Fatalf("the game has the moves %v, want %v", got.UCI(), want)
	}
}

func wantCode(t *testing.T, err error, code string) {
	t.Helper()
	if client.Code(err) != code {
		t.Fatalf("got the error %v, want %s", err, code)
	}
}
