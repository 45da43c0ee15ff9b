package referee

import "testing"

// afterRestart has Ann back three seconds after an outage, and Bo still away.
func afterRestart(tb *table) *Room {
	tb.wait(5 * second)
	tb.goAway(ann)
	tb.goAway(bo)
	tb.outage(hour)
	tb.wait(3 * second)
	tb.come(ann)
	return tb.view()
}

func TestEachStatedWaitEndsWhenTheRefereeActsAfterARestart(t *testing.T) {
	for name, c := range map[string]struct {
		moves    string
		stated   func(*Room) int64
		happened func(*table) bool
	}{
		"a claim": {
			"e4 e5 Nf3", func(r *Room) int64 { return r.Black.HeldMs + *r.Black.ClaimableInMs },
			func(tb *table) bool { return tb.do(ann, claim(Win)) == nil },
		},
		"a flag": {
			"e4 e5 Nf3", func(r *Room) int64 { return r.Game.Clock.HeldMs + r.Game.Clock.BlackMs + int64(maxLag) },
			func(tb *table) bool { return tb.state.game.result != nil },
		},
		"a first move": {
			"e4", func(r *Room) int64 { return *r.FirstMoveInMs },
			func(tb *table) bool { return tb.state.game.result != nil },
		},
		"a seat": {
			"f3 e5 g4 Qh4", func(r *Room) int64 { return r.Black.HeldMs + *r.Black.ReplaceableInMs },
			func(tb *table) bool { return tb.do(cy, sit) == nil },
		},
	} {
		t.Run(name, func(t *testing.T) {
			tb := newGame(t, Options{Clock: clockOf(hour, 0)})
			tb.play(c.moves)
			stated := millis(c.stated(afterRestart(tb)))
			wantEqual(t, "whether it is counted down", tb.state.ShowsCountdown(&tb.facts), true)
			tb.wait(stated - 1)
			wantEqual(t, "whether it happened early", c.happened(tb), false)
			tb.wait(1)
			wantEqual(t, "whether it happened in time", c.happened(tb), true)
		})
	}
}

func TestAClockIsHeldOnlyUntilItsPlayerIsBack(t *testing.T) {
	tb := runningClock(t)
	wantEqual(t, "Ann's heldMs", afterRestart(tb).Game.Clock.HeldMs, 0)
	tb.play("Nf3")
	wantEqual(t, "Bo's heldMs", tb.view().Game.Clock.HeldMs, int64(comeback-3*second))
	tb.come(bo)
	wantEqual(t, "Bo's heldMs once he is back", tb.view().Game.Clock.HeldMs, 0)
}

func TestAPlayerIsExpectedUntilTheyFirstCome(t *testing.T) {
	tb := newTable(t, Options{})
	tb.must(bo, sit)
	wantEqual(t, "expected", tb.view().Black.Expected, true)
	tb.come(bo)
	tb.goAway(bo)
	wantEqual(t, "expected, having been and gone", tb.view().Black.Expected, false)
}
