package rooms

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// faulty is a real store with a fault that a test can switch on after each append.
type faulty struct {
	store.Store
	fault *atomic.Pointer[func(store.Change) error]
}

func (f faulty) Append(ctx context.Context, change store.Change) error {
	err := f.Store.Append(ctx, change)
	if fault := f.fault.Swap(nil); fault != nil && err == nil {
		return (*fault)(change)
	}
	return err
}

func startFaultyNode(t *testing.T) (n *testNode, afterNextAppend func(func(store.Change) error)) {
	t.Helper()
	fault := new(atomic.Pointer[func(store.Change) error])
	n = startNode(t, onSQLite(t), func(s store.Store) store.Store { return faulty{s, fault} })
	return n, func(f func(store.Change) error) { fault.Store(&f) }
}

func TestAMoveWhoseReplyWasLostIsPlayedOnce(t *testing.T) {
	t.Parallel()
	n, afterNextAppend := startFaultyNode(t)
	white, black := startGame(n, n, Options{})
	afterNextAppend(func(store.Change) error { return errors.New("connection reset") })
	first := Command{Type: Play, ID: "first", SAN: "e4", Ply: new(0)}
	wantError(t, white.do(first), ErrUnavailable)

	black.untilPly(1)
	white.must(first)
	wantEqual(t, "the plies", n.room(white.room.Name).Game.Plies, 1)
}

func TestAPanicCostsNeitherItsRoomNorAnother(t *testing.T) {
	t.Parallel()
	n, afterNextAppend := startFaultyNode(t)
	white, black := startGame(n, n, Options{})
	otherWhite, otherBlack := startGame(n, n, Options{})
	afterNextAppend(func(store.Change) error { panic("a bug") })
	if white.do(move("e4")) == nil {
		t.Error("a command that panicked was acknowledged")
	}
	playOut(otherWhite, otherBlack, "d4 d5")
	black.untilPly(1)
	black.must(move("e5"))
	white.untilPly(2)
}

func TestACommandThatOutlastsItsVisitLeavesNoComputerGameCounted(t *testing.T) {
	t.Parallel()
	n := startNode(t, onSQLite(t), nil)
	player := n.player("Ann")
	// Through another service, so that this one holds the room for the visit alone.
	creator, err := New(t.Context(), n.backend, n.cfg)
	check(t, err)
	room, err := creator.Create(t.Context(), player, Options{Color: "white", Computer: &Strength{Level: 1}})
	check(t, errors.Join(err, creator.Close()))

	white := n.enter(room.Name, player)
	white.Close()
	eventually(t, "the room leaves memory", func() bool { return n.Stats() == Stats{} })
	white.must(offer(Pause))
	wantEqual(t, "the computer's games", n.Stats().ComputerGames, 0)
}

func TestANodeThatLostItsLeaseListsItsVisitorsAgain(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		white, _ := startGame(a, b, Options{})
		check(t, a.backend.Store.Retire(t.Context(), a.node.ID()))
		eventually(t, "both are online again", func() bool {
			lobby, err := b.Lobby(t.Context(), "", 0)
			return err == nil && lobby.Players == 2 && b.room(white.room.Name).White.Online
		})
	})
}

// deaf is a real store whose notices are all lost.
type deaf struct{ store.Store }

func (deaf) WatchRoom(context.Context, string, func(store.Notice)) (func(), error) {
	return func() {}, nil
}

func TestANodeThatMissedNoticesStillJudgesByTheStore(t *testing.T) {
	t.Parallel()
	where := onRedis(t)
	a, b := startNode(t, where, nil), startNode(t, where, func(s store.Store) store.Store { return deaf{s} })
	white, black := startGame(a, b, Options{})
	white.must(move("e4"))
	black.must(Command{Type: Play, SAN: "e5", Ply: new(1)})
	black.untilPly(2)

	white.untilPly(2)
	white.must(move("Nf3"))
	for range 2 * quietSweeps { // Sweeps come a second apart; this is the wait, hurried.
		check(t, b.sweep(t.Context()))
	}
	black.untilPly(3)
}

func TestWatchersAreShownTheRoomAgainWhenTheLogGoesBackwards(t *testing.T) {
	t.Parallel()
	where := onRedis(t)
	a, b := startNode(t, where, nil), startNode(t, where, func(s store.Store) store.Store { return deaf{s} })
	white, black := startGame(b, b, Options{Name: new("club")})
	early, err := a.backend.Store.Read(t.Context(), "club", 1)
	check(t, err)
	playOut(white, black, "e4")

	// As after a failover that lost the move: the same room, in which another move took its seq.
	check(t, NewAdmin(a.backend).CloseRoom(t.Context(), "club"))
	var head store.Head
	for _, stored := range early {
		check(t, a.backend.Store.Append(t.Context(), store.Change{
			Room: "club", After: head, Entry: stored, Deadline: time.UnixMilli(1 << 42),
		}))
		head = stored.Head
	}
	a.enter("club", white.player).must(move("d4"))

	black.must(move("d5"))
	black.untilPly(2)
	wantEqual(t, "the first move", black.room.Game.Moves[0].SAN, "d4")
}
