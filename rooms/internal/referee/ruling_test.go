package referee

import (
	"testing"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/arranged"
)

// rule makes a ruling twice, of which only the first may count.
func (tb *table) rule(ruling arranged.Ruling) []Event {
	tb.t.Helper()
	events, err := tb.state.Rule("board-1", ruling, &tb.facts)
	if err != nil {
		tb.t.Fatalf("ruling: %v", err)
	}
	tb.commit(NoReceipt, events)
	again, _ := tb.state.Rule("board-1", ruling, &tb.facts)
	wantEqual(tb.t, "the events of a second ruling", len(again), 0)
	return events
}

func TestTheTimeForAFirstMoveCanBeExtended(t *testing.T) {
	tb := newArrangedGame(t, annAgainstBo(Terms{NoShowMs: int64(minute)}))
	tb.wait(minute - 1)
	events := tb.rule(arranged.Ruling{Stage: arranged.Running, NoShowMs: int64(3 * minute)})
	wantEqual(t, "the stored form", string((&Entry{At: 1, Events: events}).Encode()), `{"at":1,"events":[{"extended":{"noShow":180000}}]}`)
	tb.wait(2 * minute)
	wantEqual(t, "the time left", *tb.view().FirstMoveInMs, 1)
	tb.wait(1)
	tb.wantResult("black forfeit")
}

func TestARulingEndsAGame(t *testing.T) {
	tb := newArrangedGame(t, annAgainstBo(Terms{}))
	tb.play("e4 e5")
	tb.rule(arranged.Ruling{Stage: arranged.Played, Winner: new(chess.White)})
	tb.wantResult("white adjudication")
}

func TestBothForfeitOnlyIfBlackNeverCame(t *testing.T) {
	for _, came := range []bool{false, true} {
		tb := newArrangedGame(t, annAgainstBo(Terms{NoShowMs: int64(minute), BothCanForfeit: true}))
		if came {
			tb.facts.Presence.Since = map[string]time.Time{bo: tb.facts.Now.Time()}
		}
		tb.wait(minute)
		outcome := tb.kept().Outcome()
		wantEqual(t, "the stage", outcome.Stage, arranged.Forfeited)
		wantEqual(t, "whether there is a winner", outcome.Winner != nil, came)
		wantEqual(t, "whether it scores", len(tb.view().Score) > 0, came)
	}
}
