//go:build linux

package systemtest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/randomgame"
)

const (
	clubTables     = 24
	gamePlies      = 40 // even, so that it is White who resigns
	longestThought = 40 * time.Millisecond
)

// club is many tables of bots, each playing one game after another on a set of nodes.
type club struct {
	t     *testing.T
	nodes []*node

	acknowledged atomic.Int64 // moves
	requests     atomic.Int64 // of hosts, which go to each node in turn
	closing      atomic.Bool
	tables       *errgroup.Group
	ctx          context.Context // ends when a table fails
	giveUp       context.CancelCauseFunc

	mu    sync.Mutex
	games []playedGame
}

// playedGame is a game as its script had it, and as its two players last saw it.
type playedGame struct {
	room   string
	script []string
	views  [2]client.Game
}

// newRandom returns one of the streams of CHESSROOM_SEED, which is 1 by default.
func newRandom(t *testing.T, stream int) *rand.Rand {
	t.Helper()
	seed := uint64(1)
	if text := os.Getenv("CHESSROOM_SEED"); text != "" {
		var err error
		seed, err = strconv.ParseUint(text, 10, 64)
		check(t, err)
	}
	return rand.New(rand.NewPCG(seed, uint64(stream)))
}

// emptyClub has no tables yet.
func emptyClub(nodes ...*node) *club {
	c := &club{t: nodes[0].t, nodes: nodes}
	var ctx context.Context
	ctx, c.giveUp = context.WithCancelCause(c.t.Context())
	c.tables, c.ctx = errgroup.WithContext(ctx)
	c.t.Cleanup(func() { _ = c.tables.Wait() }) // If the test got as far as close, that reported it.
	return c
}

func openClub(nodes ...*node) *club {
	c := emptyClub(nodes...)
	c.t.Helper()
	for table := range clubTables {
		random := newRandom(c.t, table+1)
		players := [2]client.Session{c.nodes[0].newSession("Ann"), c.nodes[0].newSession("Bo")}
		c.tables.Go(func() error {
			for round := 0; !c.closing.Load(); round++ {
				if err := c.playGame(fmt.Sprintf("table %d game %d", table, round), players, random); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return c
}

// anyNode returns nil if it picks a node that is down.
func (c *club) anyNode(random *rand.Rand) *client.Client {
	return c.nodes[random.IntN(len(c.nodes))].api()
}

func (c *club) playGame(room string, players [2]client.Session, random *rand.Rand) error {
	if err := c.createRoom(room, players[0], random); err != nil {
		return fmt.Errorf("creating %s: %w", room, err)
	}
	played := playedGame{room: room, script: randomgame.Moves(random.Uint64(), gamePlies)}
	if err := c.playScript(&played, players, random, nil); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.games = append(c.games, played)
	return nil
}

// playScript has two bots play a game, and fills in its views. beforeEnd is the bots'.
func (c *club) playScript(played *playedGame, players [2]client.Session, random *rand.Rand, beforeEnd func()) error {
	both, ctx := errgroup.WithContext(c.ctx)
	for side, session := range players {
		b := &bot{club: c, session: session, side: side, room: played.room, script: played.script, beforeEnd: beforeEnd}
		b.random = rand.New(rand.NewPCG(random.Uint64(), 0))
		both.Go(func() error {
			err := b.play(ctx)
			played.views[side] = b.view.Game
			return err
		})
	}
	return both.Wait()
}

func (c *club) createRoom(name string, as client.Session, random *rand.Rand) error {
	settings := client.Settings{Name: name, Color: "white", Clock: &client.TimeControl{InitialMs: 600_000}}
	for retried := false; ; retried = true {
		err := errDisconnected
		if api := c.anyNode(random); api != nil {
			_, err = api.CreateRoom(c.ctx, as, settings)
		}
		if retried && client.Code(err) == "room_exists" { // It was the answer that got lost.
			return nil
		}
		if !transient(err) || c.ctx.Err() != nil {
			return err
		}
		time.Sleep(retryPause)
	}
}

// awaitMoves returns once so many more moves have been acknowledged.
func (c *club) awaitMoves(more int) {
	c.t.Helper()
	goal := c.acknowledged.Load() + int64(more)
	defer c.bePatient()()
	for c.acknowledged.Load() < goal {
		if c.ctx.Err() != nil {
			c.t.Fatal(c.tables.Wait())
		}
		time.Sleep(time.Millisecond)
	}
}

// bePatient stops the bots, each of which then says where it is, unless stop is called in time.
func (c *club) bePatient() (stop func() bool) {
	return time.AfterFunc(patience, func() { c.giveUp(fmt.Errorf("no progress in %s", patience)) }).Stop
}

// close lets the running games end.
func (c *club) close() {
	c.t.Helper()
	c.closing.Store(true)
	defer c.bePatient()()
	check(c.t, c.tables.Wait())
	c.t.Logf("%d games, %d moves", len(c.games), len(c.games)*gamePlies)
}

// verify checks that n has each game as it was scripted, and as both of its players saw it.
func (c *club) verify(n *node) {
	c.t.Helper()
	if len(c.games) < clubTables {
		c.t.Fatalf("only %d games were played", len(c.games))
	}
	for _, played := range c.games {
		stored, err := n.api().Game(c.t.Context(), played.views[0].ID)
		check(c.t, err)
		want := client.Result{Winner: "black", Reason: "resignation"}
		if !slices.Equal(stored.UCI(), played.script) || stored.Result == nil || *stored.Result != want {
			c.t.Errorf("%s is stored as %v (%+v), want %v (%+v)", played.room, stored.UCI(), stored.Result, played.script, want)
		}
		for _, seen := range played.views {
			if !reflect.DeepEqual(seen, stored) {
				c.t.Errorf("%s was seen as %+v but is stored as %+v", played.room, seen, stored)
			}
		}
	}
}
