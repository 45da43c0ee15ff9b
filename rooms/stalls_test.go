package rooms

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

func TestElapsedLeavesOutStallsOnceAndWithNoComeback(t *testing.T) {
	f := facts{now: 100_000, outages: []store.Outage{{From: instant(30_000).time(), To: instant(40_000).time()}}}
	f.stalls.note(1000, 1400) // too short
	f.stalls.note(2000, 5000) // a failure, with the wait for its resend
	f.stalls.note(3500, 3600) // the resend
	f.stalls.note(29_000, 42_000)
	f.stalls.note(99_000, 101_000)
	wantEqual(t, "the time that counts", f.elapsed(ann, 0), 2000+25_400+49_000)
	wantEqual(t, "the time from within a stall", f.elapsed(ann, 3000), 25_400+49_000)

	for i := range instant(2 * maxStalls) {
		f.stalls.note(200_000+2000*i, 201_000+2000*i)
	}
	wantEqual(t, "the number kept", len(f.stalls), maxStalls)
}

// stalling is a real store that takes heartbeats while a test holds up or fails its appends.
type stalling struct {
	hurried
	beforeAppend *atomic.Pointer[func() error]
}

func (s stalling) Append(ctx context.Context, change store.Change) error {
	if before := s.beforeAppend.Swap(nil); before != nil {
		if err := (*before)(); err != nil {
			return err
		}
	}
	return s.Store.Append(ctx, change)
}

func TestNoClockRunsWhileAMoveWaitsForTheStore(t *testing.T) {
	t.Parallel()
	for name, failure := range map[string]error{"slow": nil, "failing": errors.New("out of memory")} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := stalling{hurried{ahead: new(atomic.Int64)}, new(atomic.Pointer[func() error])}
			n := startNode(t, onSQLite(t), func(inner store.Store) store.Store { s.Store = inner; return s })
			white, black := startGame(n, n, Options{Clock: clockOf(hour, 0)})
			playOut(white, black, "e4 e5")

			s.beforeAppend.Store(new(func() error {
				s.ahead.Store(int64(2 * hour))
				eventually(t, "two hours have passed", func() bool {
					now, _ := n.heartbeat.read()
					return now.time().After(time.Now().Add(time.Hour))
				})
				return failure
			}))
			third := Command{Type: Play, ID: "third", SAN: "Nf3"}
			eventually(t, "the move is answered", func() bool { return !errors.Is(white.do(third), ErrUnavailable) })
			black.must(Command{Type: Play, SAN: "Nc6", Ply: new(3)})

			clock := n.room(white.room.Name).Game.Clock
			if least := min(clock.WhiteMs, clock.BlackMs); least < int64(hour-10*minute) {
				t.Errorf("the wait was charged: the clocks read %+v", clock)
			}
		})
	}
}
