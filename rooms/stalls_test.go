package rooms

import (
	"context"
	"errors"
	"slices"
	"sync"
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

// broken is a real store whose appends, while a test says so, fail or hang.
type broken struct {
	store.Store
	append *atomic.Pointer[func() error]
}

func (b broken) Append(ctx context.Context, change store.Change) error {
	if fault := b.append.Load(); fault != nil {
		if err := (*fault)(); err != nil {
			return err
		}
	}
	return b.Store.Append(ctx, change)
}

// ClaimDue leaves the judging to the other node.
func (broken) ClaimDue(context.Context, time.Time, time.Duration, int) ([]string, error) {
	return nil, nil
}

// twoNodes has a that can be broken, and b that judges. Both follow a clock that can be put forward.
type twoNodes struct {
	a, b   *testNode
	append atomic.Pointer[func() error] // what a's appends do first
	ahead  atomic.Int64
}

func startTwoNodes(t *testing.T) *twoNodes {
	t.Helper()
	n, where := new(twoNodes), onRedis(t)
	n.a = startNode(t, where, func(s store.Store) store.Store { return broken{hurried{s, &n.ahead}, &n.append} })
	n.b = startNode(t, where, func(s store.Store) store.Store { return hurried{s, &n.ahead} })
	return n
}

func (n *twoNodes) failAppends() {
	n.append.Store(new(func() error { return errors.New("out of memory") }))
}

// resend sends a command again and again, as a page does, until it is answered.
func resend(g *guest, cmd Command) <-chan error {
	answer := make(chan error, 1)
	go func() {
		err := g.Do(g.t.Context(), cmd)
		for errors.Is(err, ErrUnavailable) && pause(g.t.Context(), 100*time.Millisecond) {
			err = g.Do(g.t.Context(), cmd)
		}
		answer <- err
	}()
	return answer
}

func TestAStallIsCreditedByTheOtherNode(t *testing.T) {
	t.Parallel()
	const clock, stall = 3 * time.Second, store.Timeout + time.Second
	for name, begin := range map[string]func(n *twoNodes, r *liveRoom) (end func()){
		"appends fail": func(n *twoNodes, _ *liveRoom) func() {
			n.failAppends()
			return func() { n.append.Store(nil) }
		},
		"an append hangs": func(n *twoNodes, _ *liveRoom) func() {
			over := make(chan struct{})
			n.append.Store(new(func() error { <-over; return nil }))
			return func() { close(over) }
		},
		"the wait for the turn times out": func(_ *twoNodes, r *liveRoom) func() {
			r.turn <- struct{}{}
			return func() { <-r.turn }
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			n := startTwoNodes(t)
			white, black := startGame(n.a, n.b, Options{Clock: clockOf(clock.Milliseconds(), 0)})
			playOut(white, black, "e4 e5")

			end := begin(n, white.Visit.room)
			answer := resend(white, Command{Type: Play, ID: "third", SAN: "Nf3", Ply: new(2)})
			time.Sleep(stall) // Its length is what is tested.
			end()
			check(t, <-answer)
			black.untilPly(3)
			wantEqual(t, "the result", describe(n.b.room(white.room.Name).Game.Result), "none")
		})
	}
}

func TestOneBrokenNodeCannotStopAClockForEver(t *testing.T) {
	t.Parallel()
	n := startTwoNodes(t)
	white, black := startGame(n.a, n.b, Options{Clock: clockOf(minute, 0)})
	playOut(white, black, "e4 e5")

	// One failure that takes an hour, all of which its node reports.
	n.append.Store(new(func() error {
		n.ahead.Store(hour)
		eventually(t, "an hour has passed", func() bool { return n.a.node.Now().After(time.Now().Add(time.Minute)) })
		return errors.New("out of memory")
	}))
	wantError(t, white.do(move("Nf3")), ErrUnavailable)
	black.untilResult("black timeout")
}

// slowReads is a real store whose reads, which follow each refusal, take a while.
type slowReads struct{ store.Store }

func (s slowReads) Read(ctx context.Context, room string, seq int64) ([]store.Entry, error) {
	time.Sleep(5 * time.Millisecond)
	return s.Store.Read(ctx, room, seq)
}

func TestFloodingARoomBuysNoTime(t *testing.T) {
	t.Parallel()
	n := startNode(t, onSQLite(t), func(s store.Store) store.Store { return slowReads{s} })
	white, black := startGame(n, n, Options{Clock: clockOf(2*second, 0)})
	friend := n.enter(white.room.Name, n.player("Cy"))
	playOut(white, black, "e4 e5")

	ctx, stop := context.WithCancel(t.Context())
	var flood sync.WaitGroup
	defer flood.Wait()
	defer stop()
	for _, g := range slices.Repeat([]*guest{white, friend}, 150) {
		flood.Go(func() {
			for ctx.Err() == nil {
				_ = g.Do(ctx, Command{Type: Play, ID: "illegal", SAN: "Ke3", Ply: new(2)})
			}
		})
	}
	black.untilResult("black timeout")
}

// mute is a real store that holds up each line of chat until a test lets it go.
type mute struct {
	hurried
	speak chan struct{}
}

func (m mute) Say(ctx context.Context, room string, line store.ChatLine) error {
	<-m.speak
	return m.Store.Say(ctx, room, line)
}

// A socket runs its commands in order, so a move that follows a line has not reached the room yet.
func TestNoClockRunsWhileAPlayersChatWaitsForTheStore(t *testing.T) {
	t.Parallel()
	s := mute{hurried{ahead: new(atomic.Int64)}, make(chan struct{})}
	n := startNode(t, onSQLite(t), func(inner store.Store) store.Store { s.Store = inner; return s })
	white, black := startGame(n, n, Options{Clock: clockOf(hour, 0)})
	playOut(white, black, "e4 e5")

	said := resend(white, Command{Type: Say, ID: "line", Text: "Good luck"})
	r := white.Visit.room
	eventually(t, "the line waits", func() bool { return len(r.waits.stalls(r.now(), false)) > 0 })
	s.ahead.Store(30 * minute)
	eventually(t, "half an hour has passed", func() bool { return n.node.Now().After(time.Now().Add(time.Minute)) })
	close(s.speak)
	check(t, <-said)
	white.must(move("Nf3"))
	if left := n.room(white.room.Name).Game.Clock.WhiteMs; left < hour-10*minute {
		t.Errorf("the wait was charged: White has %d ms", left)
	}
}

func TestAPlayerTalksAndComesBackPastACrowdAtTheDoor(t *testing.T) {
	t.Parallel()
	n := startNode(t, onSQLite(t), nil)
	white, black := startGame(n, n, Options{})
	door := white.Visit.room.door
	check(t, door.take(t.Context()))
	defer door.release()

	white.must(Command{Type: Say, Text: "Good luck"})
	black.Close()
	n.enter(white.room.Name, black.player)
}

func TestAnotherNodesStallDelaysTheEndOfAWaitForAFirstMove(t *testing.T) {
	t.Parallel()
	n := startTwoNodes(t)
	white, black := startGame(n.a, n.b, Options{Clock: clockOf(hour, 0)})
	left := func() int64 { return *n.b.room(white.room.Name).FirstMoveInMs }
	before := left()

	const stall = 25 * second // within what one node's word is good for
	n.append.Store(new(func() error {
		n.ahead.Store(stall)
		for _, node := range []*testNode{n.a, n.b} {
			eventually(t, "the time has passed", func() bool { return time.Until(node.node.Now()) > time.Second })
		}
		return errors.New("out of memory")
	}))
	wantError(t, white.do(move("e4")), ErrUnavailable)
	eventually(t, "the other node gives the time back", func() bool { return left() > before-stall/2 })
	n.append.Store(nil)
	playOut(white, black, "e4")
}

// unlisting is a real store that, while a test says so, cannot list who is in a room.
type unlisting struct {
	hurried
	refuses *atomic.Pointer[func()]
}

func (d unlisting) SetVisitors(ctx context.Context, node, room string, visitors []store.Visitor) error {
	if meanwhile := d.refuses.Load(); meanwhile != nil {
		(*meanwhile)()
		return errors.New("out of memory")
	}
	return d.Store.SetVisitors(ctx, node, room, visitors)
}

func TestNoGraceRunsWhileAnotherNodeCannotSayThatAPlayerIsBack(t *testing.T) {
	t.Parallel()
	var ahead atomic.Int64
	var refuses atomic.Pointer[func()]
	where := onRedis(t)
	a := startNode(t, where, func(s store.Store) store.Store { return unlisting{hurried{s, &ahead}, &refuses} })
	b := startNode(t, where, func(s store.Store) store.Store { return hurried{s, &ahead} })
	white, black := startGame(a, b, Options{Clock: clockOf(hour, 0)})
	playOut(white, black, "e4 e5")
	white.Close()
	black.until("White is away", func() bool { return !black.room.White.Online })
	left := func() int64 { return *b.room(black.room.Name).White.ClaimableInMs }
	before := left()

	const stall = 25 * second // within what one node's word is good for
	refuses.Store(new(func() {
		ahead.Store(stall)
		for time.Until(a.node.Now()) < time.Second {
			if !pause(t.Context(), 10*time.Millisecond) {
				return
			}
		}
	}))
	a.enter(black.room.Name, white.player)
	eventually(t, "the time has passed", func() bool { return time.Until(b.node.Now()) > time.Second })
	eventually(t, "the other node gives it back", func() bool { return left() > before-stall/2 })
}
