package rooms

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/dev/redistest"
	"github.com/chessroom/chessroom/internal/store"
)

// patience is how long a test waits for something that should happen at once.
const patience = 60 * time.Second

// testNode is a service under test.
type testNode struct {
	*Service
	arranged.Arranger
	backstage
	t      *testing.T
	logged *logBook
}

// logBook keeps what a node has logged.
type logBook struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *logBook) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *logBook) count(text string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Count(l.text.String(), text)
}

// startNode opens a service. wrap, if given, stands between it and the real store.
func startNode(t *testing.T, where Location, wrap func(store.Store) store.Store) *testNode {
	t.Helper()
	logged := new(logBook)
	log := slog.New(slog.NewTextHandler(io.MultiWriter(t.Output(), logged), nil))
	b, err := backend.Open(t.Context(), backend.Config{DataDir: where.DataDir, RedisURL: where.RedisURL, Serving: true, Log: log})
	if err != nil {
		t.Fatal(err)
	}
	if wrap != nil {
		b.Store = wrap(b.Store)
	}
	s, err := New(t.Context(), b, Config{Log: log})
	if err != nil {
		t.Fatal(err)
	}
	s.cleanUp = b.Close
	t.Cleanup(func() { check(t, s.Close()) })
	return &testNode{s, b.Arranger, backstage{s}, t, logged}
}

func onSQLite(t *testing.T) Location { return Location{DataDir: t.TempDir()} }
func onRedis(t *testing.T) Location  { return Location{RedisURL: redistest.Start(t).URL()} }

// onEachStore runs a test with one SQLite node as both a and b, and with two nodes on Redis.
func onEachStore(t *testing.T, test func(t *testing.T, a, b *testNode)) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		only := startNode(t, onSQLite(t), nil)
		test(t, only, only)
	})
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		where := onRedis(t)
		test(t, startNode(t, where, nil), startNode(t, where, nil))
	})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually waits for a condition that no message announces.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	for tick := time.Tick(10 * time.Millisecond); !holds(); {
		select {
		case <-tick:
		case <-ctx.Done():
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

func (n *testNode) player(name string) string {
	n.t.Helper()
	player, err := n.AddPlayer(n.t.Context(), name)
	check(n.t, err)
	return player.ID
}

func (n *testNode) room(name string) *Room {
	n.t.Helper()
	room, err := n.Room(n.t.Context(), name)
	check(n.t, err)
	return room
}

// host creates a room as a new player with White, unless opts say otherwise, and enters it.
func (n *testNode) host(name string, opts Options) *guest {
	n.t.Helper()
	if opts.Color == "" {
		opts.Color = "white"
	}
	player := n.player(name)
	room, err := n.Create(n.t.Context(), player, opts)
	check(n.t, err)
	return n.enter(room.Name, player)
}

// startGame has Ann, through a, play White against Bo, through b.
func startGame(a, b *testNode, opts Options) (white, black *guest) {
	a.t.Helper()
	white = a.host("Ann", opts)
	black = b.enter(white.room.Name, b.player("Bo"))
	black.must(sit)
	for _, g := range []*guest{white, black} {
		g.until("the game starts", func() bool { return g.room.Status == Playing })
	}
	return white, black
}

// guest is a watcher that follows a room as a client would, and fails on a gap or a repeat.
type guest struct {
	*Visit
	t      *testing.T
	inbox  chan *Message
	room   Room
	chat   []string // "name: text"
	closed bool
}

func (n *testNode) enter(room, player string) *guest {
	n.t.Helper()
	g := &guest{t: n.t, inbox: make(chan *Message, 4096)}
	var err error
	g.Visit, err = n.Watch(n.t.Context(), room, player, func(msg *Message) { g.inbox <- msg })
	check(n.t, err)
	n.t.Cleanup(g.Close)
	g.until("the room is shown", func() bool { return g.room.Name != "" })
	return g
}

func (g *guest) until(what string, holds func() bool) {
	g.t.Helper()
	for timeout := time.After(patience); !holds(); {
		select {
		case msg := <-g.inbox:
			g.follow(msg)
		case <-timeout:
			g.t.Fatalf("timed out waiting until %s, with chat %q and room %s", what, g.chat, asJSON(g.t, g.room))
		}
	}
}

func (g *guest) follow(msg *Message) {
	switch msg.Type {
	case RoomMessage:
		g.room = *msg.Room
	case MoveMessage:
		wantEqual(g.t, "a move's seq", msg.Move.Seq, g.room.Seq+1)
		wantEqual(g.t, "a move's ply", msg.Move.Ply, g.plies()+1)
		g.room.Seq, g.room.Game.Legal = msg.Move.Seq, msg.Move.Legal
		g.room.Game.Moves = append(g.room.Game.Moves[:g.plies():g.plies()], msg.Move.Move)
	case ChatMessage:
		g.chat = append(g.chat, msg.Chat.Name+": "+msg.Chat.Text)
	case ChatResetMessage:
		g.chat = nil
	case ClosedMessage:
		g.closed = true
	}
}

func (g *guest) plies() int { return len(g.room.Game.Moves) }

func (g *guest) untilPly(ply int) {
	g.t.Helper()
	g.until("the move comes", func() bool { return g.plies() >= ply })
}

func (g *guest) untilResult(want string) {
	g.t.Helper()
	g.until("the game ends", func() bool { return g.room.Game.Result != nil })
	wantEqual(g.t, "the result", describe(g.room.Game.Result), want)
}

func (g *guest) do(cmd Command) error {
	if cmd.ID == "" {
		cmd.ID = uuid.NewString()
	}
	if cmd.Type == Play && cmd.Ply == nil {
		cmd.Ply = new(g.plies())
	}
	return g.Do(g.t.Context(), cmd)
}

func (g *guest) must(cmd Command) {
	g.t.Helper()
	check(g.t, g.do(cmd))
}

// playOut has two guests play moves in SAN by turns, from the start of a game.
func playOut(white, black *guest, moves string) {
	white.t.Helper()
	for ply, san := range strings.Fields(moves) {
		[]*guest{white, black}[ply%2].must(move(san))
		white.untilPly(ply + 1)
		black.untilPly(ply + 1)
	}
}

// Lengths of time, in the API's milliseconds.
const (
	second = 1000
	minute = 60 * second
	hour   = 60 * minute
	day    = 24 * hour
)

var (
	sit    = Command{Type: Sit}
	leave  = Command{Type: Leave}
	resign = Command{Type: Resign}
)

func move(san string) Command  { return Command{Type: Play, SAN: san} }
func offer(kind Kind) Command  { return Command{Type: Propose, Kind: kind} }
func accept(kind Kind) Command { return Command{Type: Accept, Kind: kind} }
func direct(kind Kind) Command { return Command{Type: Direct, Kind: kind} }

func clockOf(initial, increment int64) *TimeControl {
	return &TimeControl{InitialMs: initial, IncrementMs: increment}
}

// describe gives "white checkmate", "nobody stalemate" or "none".
func describe(r *Result) string {
	if r == nil {
		return "none"
	}
	winner := "nobody"
	if r.Winner != nil {
		winner = r.Winner.String()
	}
	return fmt.Sprint(winner, " ", r.Reason)
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func asJSON(t *testing.T, v any) string {
	t.Helper()
	data, err := json.Marshal(v)
	check(t, err)
	return string(data)
}
