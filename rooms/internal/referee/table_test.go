package referee

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/chessroom/chessroom/chess"
)

const (
	ann = "ann" // creates the room, as White unless the options say otherwise
	bo  = "bo"
	cy  = "cy"
)

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// table runs a room's pure logic, with a time and a presence that the test sets.
type table struct {
	t     failer
	state *State
	facts Facts
	log   [][]byte // since the last checkpoint
	games int
}

// emptyTable has no room yet.
func emptyTable(t failer) *table {
	tb := &table{t: t}
	tb.facts = Facts{
		Now: 1_800_000_000_000, Grace: time.Minute,
		Presence: Presence{Since: map[string]time.Time{}},
		Dice: Dice{
			GameID:   func() string { tb.games++; return fmt.Sprint("game-", tb.games) },
			RoomName: func(bool) string { return "club" },
			IntN:     func(n int) int { return tb.games * 101 % n },
			Seed:     func() uint64 { return 1 },
		},
	}
	return tb
}

func newTable(t failer, opts Options) *table {
	t.Helper()
	tb := emptyTable(t)
	if opts.Color == "" {
		opts.Color = "white"
	}
	first, err := opts.open(ann, tb.facts.Dice)
	if err != nil {
		t.Fatalf("opening the room: %v", err)
	}
	tb.commit(NoReceipt, first.andStart())
	tb.come(ann)
	return tb
}

// newGame is a table at which Bo has sat down to play Ann.
func newGame(t failer, opts Options) *table {
	t.Helper()
	tb := newTable(t, opts)
	tb.come(bo)
	tb.must(bo, Command{Type: Sit})
	return tb
}

func clockOf(initial, increment millis) *TimeControl {
	return &TimeControl{InitialMs: int64(initial), IncrementMs: int64(increment)}
}

// runningClock is a game of a minute and two seconds a move, with White's clock just started.
func runningClock(t failer) *table {
	t.Helper()
	tb := newGame(t, Options{Clock: clockOf(minute, 2*second)})
	tb.play("e4 e5")
	return tb
}

func (tb *table) commit(r Receipt, events []Event) {
	tb.t.Helper()
	e := &Entry{At: tb.facts.Now, Receipt: r, Events: events}
	var shared household
	var sharedByMoves fixture
	if tb.state != nil {
		shared, sharedByMoves = *tb.state.household, *tb.state.game.fixture
	}
	next, err := tb.state.After(e)
	if err != nil {
		tb.t.Fatalf("applying %s: %v", e.Encode(), err)
	}
	if tb.state != nil && (!reflect.DeepEqual(shared, *tb.state.household) || sharedByMoves != *tb.state.game.fixture) {
		tb.t.Fatalf("%s has changed the state before it", e.Encode())
	}
	if e.OpensGame() {
		tb.log = nil
	}
	tb.state, tb.log = next, append(tb.log, e.Encode())
}

func (tb *table) settle(lag millis) {
	if events := tb.state.overdue(lag, &tb.facts); events != nil {
		tb.commit(NoReceipt, events)
	}
}

func (tb *table) do(player string, cmd Command) error {
	tb.t.Helper()
	cmd.ID = fmt.Sprint(tb.games, "-", len(tb.log))
	if cmd.Type == Play && cmd.Ply == nil {
		cmd.Ply = new(tb.state.game.plies())
	}
	if err := Validate(&cmd); err != nil {
		return err
	}
	tb.settle(tb.state.lagFor(player, &cmd))
	events, err := tb.state.Decide(player, &cmd, &tb.facts)
	if len(events) > 0 {
		tb.commit(ReceiptFor(player, cmd.ID), events)
	}
	return err
}

func (tb *table) must(player string, cmd Command) {
	tb.t.Helper()
	if err := tb.do(player, cmd); err != nil {
		tb.t.Fatalf("%s: %s %s%s: %v", player, cmd.Type, cmd.Kind, cmd.SAN, err)
	}
}

// refused checks that a command gets an error.
func (tb *table) refused(player string, cmd Command, want error) {
	tb.t.Helper()
	if err := tb.do(player, cmd); !errors.Is(err, want) {
		tb.t.Fatalf("%s: %s %s%s: got %v, want %v", player, cmd.Type, cmd.Kind, cmd.SAN, err, want)
	}
}

// play makes moves in SAN, each for whoever has the turn.
func (tb *table) play(moves string) {
	tb.t.Helper()
	for san := range strings.FieldsSeq(moves) {
		g := &tb.state.game
		if g.mover().Computer == nil {
			tb.must(g.mover().Player, Command{Type: Play, SAN: san})
			continue
		}
		move, err := g.board.position.ParseSAN(san)
		if err != nil {
			tb.t.Fatalf("%v", err)
		}
		tb.commit(NoReceipt, g.play(move, 0))
	}
}

func (tb *table) agree(kind Kind, asker, answerer string) {
	tb.t.Helper()
	tb.must(asker, Command{Type: Propose, Kind: kind})
	tb.must(answerer, Command{Type: Accept, Kind: kind})
}

// wait lets time pass, with deadlines acted on at its end.
func (tb *table) wait(d millis) {
	tb.facts.Now = tb.facts.Now.add(d)
	tb.settle(maxLag)
}

// outage lets time pass in which no node runs.
func (tb *table) outage(d millis) {
	from := tb.facts.Now
	tb.facts.Now = from.add(d)
	tb.facts.Outages = append(tb.facts.Outages, Outage{From: from.Time(), To: tb.facts.Now.Time()})
	tb.settle(maxLag)
}

func (tb *table) come(player string) {
	if !tb.facts.online(player) {
		tb.facts.Presence.Online = append(tb.facts.Presence.Online, player)
		tb.facts.Presence.Since[player] = tb.facts.Now.Time()
	}
}

func (tb *table) goAway(player string) {
	if i := slices.Index(tb.facts.Presence.Online, player); i >= 0 {
		tb.facts.Presence.Online = slices.Delete(tb.facts.Presence.Online, i, i+1)
		tb.facts.Presence.Since[player] = tb.facts.Now.Time()
	}
}

func (tb *table) view() *Room {
	return tb.state.View(int64(len(tb.log)), Names{ann: {Text: "Ann"}, bo: {Text: "Bo"}, cy: {Text: "Cy"}}, &tb.facts)
}

func (tb *table) wantClocks(white, black millis) {
	tb.t.Helper()
	clock := tb.view().Game.Clock
	if clock.WhiteMs != int64(white) || clock.BlackMs != int64(black) {
		tb.t.Fatalf("clocks read %d and %d, want %d and %d", clock.WhiteMs, clock.BlackMs, white, black)
	}
}

// wantResult takes "white checkmate", "nobody stalemate" or "none".
func (tb *table) wantResult(want string) {
	tb.t.Helper()
	if got := describe(tb.state.game.result); got != want {
		tb.t.Fatalf("result is %q, want %q", got, want)
	}
}

func describe(r *Result) string {
	switch {
	case r == nil:
		return "none"
	case r.Winner == nil:
		return "nobody " + string(r.Reason)
	default:
		return r.Winner.String() + " " + string(r.Reason)
	}
}

func (tb *table) wantSeats(white, black string) {
	tb.t.Helper()
	if s := tb.state.seats; s[chess.White].Player != white || s[chess.Black].Player != black {
		tb.t.Fatalf("seats are %+v, want %q and %q", s, white, black)
	}
}

func wantEqual[T comparable](t failer, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func move(san string) Command   { return Command{Type: Play, SAN: san} }
func offer(kind Kind) Command   { return Command{Type: Propose, Kind: kind} }
func accept(kind Kind) Command  { return Command{Type: Accept, Kind: kind} }
func decline(kind Kind) Command { return Command{Type: Decline, Kind: kind} }
func claim(kind Kind) Command   { return Command{Type: Claim, Kind: kind} }
func direct(kind Kind) Command  { return Command{Type: Direct, Kind: kind} }
