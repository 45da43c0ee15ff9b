package referee

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/words"
)

func annAgainstBo(terms Terms) arranged.Game {
	return arranged.Game{
		ID: "board-1", White: arranged.Side{Player: ann, Time: time.Minute}, Black: arranged.Side{Player: bo, Time: time.Minute},
		Listed: true, Terms: terms,
	}
}

// newArrangedGame is a table to which nobody has come yet.
func newArrangedGame(t failer, game arranged.Game) *table {
	t.Helper()
	tb := emptyTable(t)
	first, err := Arrange(game, "board", tb.facts.Dice)
	if err != nil {
		t.Fatalf("arranging the game: %v", err)
	}
	tb.commit(NoReceipt, first)
	return tb
}

func (tb *table) kept() EndedGame {
	tb.t.Helper()
	kept, err := ReadRecord(tb.state.record("board"))
	if err != nil {
		tb.t.Fatalf("reading the game's record: %v", err)
	}
	return kept
}

// refusedAs checks that a command is not allowed, for the cause with a key.
func (tb *table) refusedAs(player string, cmd Command, key string) {
	tb.t.Helper()
	tb.refused(player, cmd, ErrNotAllowed)
	wantEqual(tb.t, "the refusal's key", words.Of(tb.do(player, cmd)).Key, key)
}

func TestEachOfferNeedsItsOwnTerm(t *testing.T) {
	all := map[Kind]Terms{Draw: {Draw: true}, Takeback: {Takeback: true}, Pause: {Pause: true}, Rematch: {Rematch: true}}
	for allowed, terms := range all {
		for kind := range all {
			tb := newArrangedGame(t, annAgainstBo(terms))
			tb.play("e4 e5")
			if kind == Rematch {
				tb.must(bo, resign)
			}
			if kind != allowed {
				tb.refusedAs(ann, offer(kind), "room.offerForbidden")
				continue
			}
			tb.agree(kind, ann, bo)
			wantEqual(t, "the terms shown", *tb.view().Terms, terms)
		}
	}
}

func TestLeavingIsNoWayToAbort(t *testing.T) {
	tb := newArrangedGame(t, annAgainstBo(Terms{}))
	tb.refusedAs(ann, Command{Type: Abort}, "room.abortForbidden")
	tb.must(ann, leave)
	tb.wantResult("black forfeit")

	for _, cmd := range []Command{{Type: Abort}, leave} {
		tb := newArrangedGame(t, annAgainstBo(Terms{Abort: true}))
		tb.must(ann, cmd)
		wantEqual(t, "the stage where it is allowed", tb.kept().Outcome().Stage, arranged.CalledOff)
	}

	tb = newArrangedGame(t, annAgainstBo(Terms{}))
	tb.play("e4 e5")
	tb.must(ann, leave)
	tb.wantResult("black abandoned")
	wantEqual(t, "the stage once both have moved", tb.kept().Outcome().Stage, arranged.Played)
}

func TestANoShowForfeitsAndAnOutageDoesNotCount(t *testing.T) {
	game := annAgainstBo(Terms{NoShowMs: int64(minute), Event: `The "Spring" Swiss`, Round: "2.7"})
	game.White.Time, game.Black.Time = 0, 0
	tb := newArrangedGame(t, game)
	tb.wait(minute - 1)
	tb.play("e4")
	tb.wait(20 * second)
	tb.outage(day)
	wantEqual(t, "firstMoveInMs", *tb.view().FirstMoveInMs, int64(comeback+40*second))
	tb.wait(comeback + 40*second - 1)
	tb.wantResult("none")
	tb.wait(1)
	tb.wantResult("white forfeit")
	wantEqual(t, "the stage", tb.kept().Outcome().Stage, arranged.Forfeited)

	text := string(new(tb.kept().View(nil)).PGN())
	for _, want := range []string{`[Event "The \"Spring\" Swiss"]`, `[Round "2.7"]`, `[Result "1-0"]`, `[Termination "abandoned"]`} {
		if !strings.Contains(text, want) {
			t.Errorf("the PGN lacks %s:\n%s", want, text)
		}
	}

	tb = newArrangedGame(t, annAgainstBo(Terms{NoShowAborts: true}))
	tb.wait(firstMoveWait)
	tb.wantResult("nobody aborted")
}

func TestNobodyElseTakesAnArrangedSeat(t *testing.T) {
	tb := newArrangedGame(t, annAgainstBo(Terms{}))
	tb.must(ann, sit)
	tb.refusedAs(cy, sit, "room.seatsArranged")
	playing := tb.state
	tb.must(bo, leave)
	tb.wait(hour)
	tb.refusedAs(cy, sit, "room.seatsArranged")
	wantEqual(t, "replaceableInMs", tb.view().White.ReplaceableInMs, nil)
	wantEqual(t, "the status in the lobby", playing.ListingChange(tb.state).Status, Finished)
}

func TestAnArrangedGameCanGiveOdds(t *testing.T) {
	game := annAgainstBo(Terms{})
	game.Black.Time = time.Hour
	newArrangedGame(t, game).wantClocks(minute, hour)
}

func TestBadArrangements(t *testing.T) {
	computer := arranged.Side{Level: 1, Time: time.Minute}
	for cause, spoil := range map[string]func(*arranged.Game){
		"id has":            func(g *arranged.Game) { g.ID = "" },
		"two people":        func(g *arranged.Game) { g.Black = g.White },
		"and the computer":  func(g *arranged.Game) { g.White, g.Black = computer, computer },
		"either a level":    func(g *arranged.Game) { g.White.Player = "" },
		"only the computer": func(g *arranged.Game) { g.White.Level = 3 },
		"or neither":        func(g *arranged.Game) { g.Black.Time = 0 },
		"initialMs":         func(g *arranged.Game) { g.White.Time, g.Black.Time, g.Increment = 0, 0, time.Second },
		"one line":          func(g *arranged.Game) { g.Terms.Round = "1\n2" },
		"noShowMs":          func(g *arranged.Game) { g.Terms.NoShowMs = -1 },
	} {
		game := annAgainstBo(Terms{})
		spoil(&game)
		if _, err := Arrange(game, "board", emptyTable(t).facts.Dice); !errors.Is(err, ErrBadRequest) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v: got %v, want a bad request naming %q", game, err, cause)
		}
	}
}
