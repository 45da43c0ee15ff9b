package rooms

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// counting is a real store that counts the visitors written to it and read from it.
type counting struct {
	store.Store
	visitors *atomic.Int64
}

func (c counting) SetVisitors(ctx context.Context, node, room string, visitors []store.Visitor) error {
	c.visitors.Add(int64(len(visitors)))
	return c.Store.SetVisitors(ctx, node, room, visitors)
}

func (c counting) Presence(ctx context.Context, room string) (store.Presence, error) {
	presence, err := c.Store.Presence(ctx, room)
	c.visitors.Add(int64(len(presence.Online)))
	return presence, err
}

func TestACrowdIsListedOnceASweepAndNotOnceAVisitor(t *testing.T) {
	t.Parallel()
	const size = 600
	for name, place := range map[string]func(*testing.T) Location{"sqlite": onSQLite, "redis": onRedis} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var handled atomic.Int64
			n := startNode(t, place(t), func(s store.Store) store.Store { return counting{s, &handled} })
			white, black := startGame(n, n, Options{})
			began := time.Now()
			var visits []*Visit
			for range size { // One by one, so that none shares another's turn.
				n.room(white.room.Name)
				v, err := n.Watch(t.Context(), white.room.Name, "", func(*Message) {})
				check(t, err)
				visits = append(visits, v)
			}
			white.until("all are counted", func() bool { return white.room.Spectators == size })
			black.Close()
			white.until("Black is away", func() bool { return !white.room.Black.Online })
			for _, v := range visits {
				v.Close()
				runtime.Gosched()
			}
			white.until("all have gone", func() bool { return white.room.Spectators == 0 })

			const passesASweep = 4 // a write, a read, a read for its notice, and one to spare
			sweeps := int64(time.Since(began)/sweepEvery) + 3
			if got, most := handled.Load(), size*passesASweep*sweeps; got > most {
				t.Errorf("the store handled %d visitors, want at most %d", got, most)
			}
		})
	}
}

func TestAMoveGoesAheadOfACrowd(t *testing.T) {
	t.Parallel()
	const size = 8 * maxAdmitted
	n := startNode(t, onSQLite(t), nil)
	white, _ := startGame(n, n, Options{})
	r := white.Visit.room
	check(t, r.turn.take(t.Context()))

	var all sync.WaitGroup
	var aheadOfTheMove atomic.Int64
	for range size {
		all.Go(func() {
			var first sync.Once
			_, err := n.Watch(t.Context(), white.room.Name, "", func(msg *Message) {
				first.Do(func() { aheadOfTheMove.Add(int64(1 - msg.Room.Game.Plies)) })
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	eventually(t, "the crowd waits", func() bool {
		r.visits.mu.Lock()
		defer r.visits.mu.Unlock()
		return len(r.visits.waiting) == size
	})
	answer := resend(white, Command{Type: Play, ID: "first", SAN: "e4", Ply: new(0)})
	eventually(t, "the move waits", func() bool { return len(r.waits.stalls(r.now(), true)) > 0 })
	r.turn.release()
	check(t, <-answer)
	all.Wait()
	if got := aheadOfTheMove.Load(); got > maxAdmitted {
		t.Errorf("%d came in ahead of the move", got)
	}
}

func TestOnlyAChangeOfTheCountIsBrief(t *testing.T) {
	t.Parallel()
	n := startNode(t, onSQLite(t), nil)
	white, black := startGame(n, n, Options{})
	nextRoomWith := func(holds func(*Room) bool) *Message {
		for {
			if msg := <-white.inbox; msg.Room != nil && holds(msg.Room) {
				return msg
			}
		}
	}
	n.enter(white.room.Name, "")
	msg := nextRoomWith(func(room *Room) bool { return room.Spectators == 1 })
	wantEqual(t, "the message", string(backstage{}.BriefJSON(msg)), `{"type":"spectators","spectators":1}`)
	black.Close()
	msg = nextRoomWith(func(room *Room) bool { return !room.Black.Online })
	wantEqual(t, "the message", string(backstage{}.BriefJSON(msg)), string(msg.JSON()))
}
