package referee

import (
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/arranged"
)

var threeDays = Options{Clock: &TimeControl{DaysPerMove: 3}, AskToSit: true}

func TestEachDailyMoveHasItsOwnDays(t *testing.T) {
	tb := newGame(t, threeDays)
	for _, san := range []string{"e4", "e5", "Nf3"} {
		tb.wantClocks(3*day, 3*day)
		tb.wait(3*day - second)
		wantEqual(t, "the mover's time", tb.state.game.clocks(&tb.facts)[tb.state.game.turn()], second)
		tb.play(san)
	}
	wantEqual(t, "the deadline", tb.state.Deadline(&tb.facts), tb.facts.Now.add(3*day+maxLag))
	tb.wait(3*day + maxLag)
	tb.wantResult("white timeout")

	text := string(new(tb.view().Game).PGN())
	if !strings.Contains(text, `[TimeControl "1/259200"]`) || strings.Contains(text, "%clk") {
		t.Errorf("its PGN is\n%s", text)
	}
}

func TestADailyGameWithNoFirstMoveIsCalledOff(t *testing.T) {
	tb := newGame(t, threeDays)
	wantEqual(t, "the deadline", tb.state.Deadline(&tb.facts), tb.facts.Now.add(3*day))
	tb.wait(3*day - 1)
	tb.wantResult("none")
	tb.wait(hour)
	tb.wantResult("nobody aborted")
}

func TestOutagesAndPausesCostNoDays(t *testing.T) {
	tb := newGame(t, threeDays)
	tb.play("e4 e5")
	tb.wait(day)
	tb.outage(10 * day)
	tb.wantClocks(2*day, 3*day)
	tb.agree(Pause, ann, bo)
	tb.wait(20 * day)
	tb.agree(Resume, bo, ann)
	tb.wantClocks(2*day, 3*day)
}

func TestAbsenceCostsADailyPlayerNothing(t *testing.T) {
	tb := newTable(t, Options{Clock: &TimeControl{DaysPerMove: 14}, AskToSit: true})
	away := func(stage string, wait millis) {
		t.Helper()
		wantEqual(t, "the countdown "+stage, tb.state.Countdown(&tb.facts), 0)
		tb.wait(wait)
		wantEqual(t, "expiry "+stage, tb.state.IsExpired(&tb.facts), false)
	}
	tb.goAway(ann)
	away("of an invitation", 29*day)

	tb.come(bo)
	tb.must(bo, sit)
	away("before the first move", 13*day)
	tb.play("e4 e5")
	away("in play", 13*day)
	tb.refused(bo, claim(Win), ErrTooEarly)
	wantEqual(t, "the wait for a claim", tb.view().White.ClaimableInMs, nil)

	tb.must(bo, Command{Type: Resign})
	tb.goAway(bo)
	away("after the game", 29*day)
	tb.refused(cy, sit, ErrRoomFull)
	tb.must(bo, Command{Type: Leave})
	tb.refused(cy, sit, errAskFirst)
	tb.wait(dailyRoomLife)
	wantEqual(t, "expiry in the end", tb.state.IsExpired(&tb.facts), true)
}

func TestADailyClockIsChecked(t *testing.T) {
	for _, clock := range []TimeControl{{DaysPerMove: -1}, {DaysPerMove: 15}, {DaysPerMove: 1, InitialMs: 60_000}, {DaysPerMove: 1, IncrementMs: 1}} {
		wantRefusedOptions(t, Options{Clock: &clock})
	}
}

func TestADailyGameCanBeArranged(t *testing.T) {
	tb := newArrangedGame(t, arranged.Game{ID: "g", White: arranged.Side{Player: ann}, Black: arranged.Side{Player: bo}, DaysPerMove: 2})
	tb.wait(day)
	tb.wantClocks(day, 2*day)
	tb.wait(day)
	tb.wantResult("black forfeit")
}

func TestTheComputerTakesNoDaysToMove(t *testing.T) {
	tb := newTable(t, Options{Clock: threeDays.Clock, Computer: &Strength{Level: 8}, Color: "black"})
	wantEqual(t, "its time", tb.state.Search(&tb.facts).Options.Remaining, 0)
}
