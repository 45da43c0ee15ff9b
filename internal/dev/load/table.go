package load

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/randomgame"
)

// clock is long enough for no flag to fall in any run.
var clock = &client.TimeControl{InitialMs: 30 * 60_000, IncrementMs: 20_000}

// script is a game's move commands, encoded ahead of the run. Tables share scripts, since a
// command's id need only be new to its room.
type script [][]byte

func newScript(seed uint64, plan Plan) (script, error) {
	frames := make(script, plan.Plies)
	for ply, uci := range randomgame.Moves(seed, plan.Plies) {
		if plan.Bots {
			frames[ply] = []byte(uci)
			continue
		}
		frame, err := json.Marshal(client.MoveCommand(uuid.NewString(), uci, ply))
		if err != nil {
			return nil, err
		}
		frames[ply] = frame
	}
	return frames, nil
}

// link is how one player sends moves and hears of them.
type link interface {
	Read() ([]byte, error)
	Write(move []byte) error
	Close()
}

// table is a room with two players, who follow a script.
type table struct {
	name   string
	links  [2]link // White's and Black's
	bots   bool
	script script
	pace   time.Duration

	arrived func()      // called when a ply has reached the opponent
	fail    func(error) // may be called at any time

	// Times count from epoch. They are atomic because the two sides take turns through the network,
	// which orders nothing in memory.
	firstDue, sentAt atomic.Int64
	latencies        []time.Duration // by ply: from the send to the opponent's receipt
}

var epoch = time.Now()

// seat joins two new players to a new room, and starts their game.
func (t *table) seat(ctx context.Context, to Target) error {
	t.name = "load " + uuid.NewString()
	if t.bots {
		return t.seatBots(ctx, to.Client)
	}
	var players [2]client.Session
	var sockets [2]*client.Socket
	for side := range players {
		var err error
		if !to.Relay {
			if players[side], err = to.Client.NewSession(ctx, "Load test"); err != nil {
				return err
			}
		}
		if !to.Relay && side == 0 {
			settings := client.Settings{Name: t.name, Color: "white", Clock: clock}
			if _, err = to.Client.CreateRoom(ctx, players[side], settings); err != nil {
				return err
			}
		}
		if sockets[side], err = to.Client.Join(ctx, players[side], t.name); err != nil {
			return err
		}
		t.links[side] = sockets[side]
	}
	if to.Relay {
		return nil
	}
	defer context.AfterFunc(ctx, t.close)()
	if err := sockets[1].Send(client.Command{Type: "sit", ID: "sit"}); err != nil {
		return err
	}
	if err := awaitStart(sockets[1]); err != nil {
		return err
	}
	return awaitStart(sockets[0])
}

func awaitStart(socket *client.Socket) error {
	for {
		m, err := socket.Next()
		if err != nil {
			return err
		}
		if m.Type == "error" || m.Type == "room" && m.Room.Status == "playing" {
			return m.Err()
		}
	}
}

// begin plays the first ply at a time; the rest follow from listen.
func (t *table) begin(at time.Time) {
	t.firstDue.Store(int64(at.Sub(epoch)))
	t.schedule(0)
}

// listen answers each of the opponent's moves, until the link is closed. It must run from the
// time of seating, since a socket that is not read answers no pings.
func (t *table) listen(side int) {
	for seen := 0; ; {
		before := seen
		frame, err := t.links[side].Read()
		if err == nil {
			seen, err = pliesAfter(frame, seen)
		}
		if err != nil {
			t.fail(fmt.Errorf("room %q, after ply %d: %w", t.name, before, err))
			return
		}
		if seen == before || seen%2 != side {
			continue
		}
		t.latencies[seen-1] = time.Since(epoch) - time.Duration(t.sentAt.Load())
		t.arrived()
		if seen < len(t.script) {
			t.schedule(seen)
		}
	}
}

// schedule sends a ply when it is due, or at once if it is late.
func (t *table) schedule(ply int) {
	if wait := time.Duration(t.firstDue.Load()) + t.pace*time.Duration(ply) - time.Since(epoch); wait > 0 {
		time.AfterFunc(wait, func() { t.send(ply) })
	} else {
		t.send(ply)
	}
}

func (t *table) send(ply int) {
	t.sentAt.Store(int64(time.Since(epoch)))
	if err := t.links[ply%2].Write(t.script[ply]); err != nil {
		t.fail(fmt.Errorf("room %q, sending ply %d: %w", t.name, ply+1, err))
	}
}

// pliesAfter returns how many plies a client has once it has frame. The common frames are known by
// their first bytes, because this process shares its cores with the server that it measures.
func pliesAfter(frame []byte, plies int) (int, error) {
	switch {
	case bytes.HasPrefix(frame, []byte(`{"type":"move"`)):
		return plies + 1, nil
	case bytes.HasPrefix(frame, []byte(`{"type":"ok"`)):
		return plies, nil
	case bytes.HasPrefix(frame, []byte(`{"type":"gameState"`)):
		return pliesOfState(frame)
	}
	var m client.Message
	if err := json.Unmarshal(frame, &m); err != nil {
		return plies, err
	}
	switch m.Type {
	case "move":
		return m.Ply, nil
	case "room":
		return len(m.Room.Game.Moves), nil
	}
	return plies, m.Err()
}

func (t *table) close() {
	for _, link := range t.links {
		if link != nil {
			link.Close()
		}
	}
}
