package rooms

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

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
					return n.node.Now().After(time.Now().Add(time.Hour))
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
