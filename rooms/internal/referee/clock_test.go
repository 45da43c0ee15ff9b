package referee

import (
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/shareddata"
)

func laggedMove(san string, lag time.Duration) Command {
	return Command{Type: Play, SAN: san, Lag: lag}
}

func TestClocksStartAfterTwoPliesThatEarnNoIncrement(t *testing.T) {
	tb := newGame(t, Options{Clock: clockOf(minute, 2*second)})
	tb.wait(2 * minute)
	tb.play("e4")
	tb.wait(2 * minute)
	wantEqual(t, "the running clock", tb.view().Game.Clock.Running, nil)
	tb.play("e5")
	tb.wantClocks(minute, minute)

	tb.wait(5 * second)
	tb.wantClocks(55*second, minute)
	tb.play("Nf3")
	tb.wait(second)
	tb.wantClocks(57*second, 59*second)
}

func TestLagIsGivenBackUpToHalfASecond(t *testing.T) {
	for name, c := range map[string]struct {
		took millis
		lag  time.Duration
		cost millis
	}{
		"all of a short lag":       {second, 200 * time.Millisecond, 800},
		"no more than the limit":   {3 * second, time.Minute, 2500},
		"no more than was charged": {100, 400 * time.Millisecond, 0},
	} {
		t.Run(name, func(t *testing.T) {
			tb := runningClock(t)
			tb.wait(c.took)
			tb.must(ann, laggedMove("Nf3", c.lag))
			tb.wantClocks(minute-c.cost+2*second, minute)
		})
	}
}

func TestTheFlagWaitsForTheSlowestLinkAllowed(t *testing.T) {
	tb := runningClock(t)
	wantEqual(t, "the deadline", tb.state.Deadline(&tb.facts), tb.facts.Now.add(minute+maxLag))
	tb.wait(minute + maxLag - 1)
	tb.must(bo, offer(Draw)) // The opponent cannot hurry it.
	tb.wantResult("none")
	tb.wait(1)
	tb.wantResult("black timeout")
	tb.wantClocks(0, minute)
}

func TestALateMoveCountsOnlyIfLagMadeItLate(t *testing.T) {
	tb := runningClock(t)
	tb.wait(minute + 200)
	tb.must(ann, laggedMove("Nf3", 300*time.Millisecond))
	tb.wantClocks(100+2*second, minute)

	tb.wait(minute + 200)
	tb.refused(bo, laggedMove("Nc6", 100*time.Millisecond), ErrNotPlaying)
	tb.wantResult("white timeout")
}

func TestAFlagAgainstABareKingIsADraw(t *testing.T) {
	tb := newGame(t, Options{FEN: "7k/8/8/8/8/8/Q7/K7 w", Clock: clockOf(second, 0)})
	tb.play("Qa3 Kh7")
	tb.wait(2 * second)
	tb.wantResult("nobody timeout")
	wantEqual(t, "Ann's score", tb.view().Score[ann], 0.5)
}

func TestFlagVerdictsOfThePublicSuite(t *testing.T) {
	for _, row := range shareddata.Rows(t, "flag.tsv") {
		board, err := parseBoard(row[0], 0, "")
		if err != nil {
			t.Fatal(err)
		}
		winner := colors[0]
		if row[1] == "white" {
			winner = colors[1]
		}
		result := (&game{board: board}).winIfAble(winner, Timeout)
		wantEqual(t, "a win for "+row[3], result.Winner != nil, row[2] == "win")
	}
}

func TestATimedGameWithNoFirstMoveIsAborted(t *testing.T) {
	tb := newGame(t, Options{Clock: clockOf(minute, 0)})
	tb.wait(firstMoveWait - 1)
	tb.play("e4")
	wantEqual(t, "firstMoveInMs", *tb.view().FirstMoveInMs, int64(firstMoveWait))
	tb.wait(firstMoveWait)
	tb.wantResult("nobody aborted")

	untimed := newGame(t, Options{})
	untimed.wait(30 * day)
	untimed.wantResult("none")
}

func TestEachPlayerKeepsTheirOddsThroughARematch(t *testing.T) {
	tb := newGame(t, Options{Color: "black", Clock: &TimeControl{InitialMs: 60_000, OpponentInitialMs: 300_000}})
	tb.wantClocks(5*minute, minute)
	tb.must(ann, Command{Type: Resign})
	tb.agree(Rematch, ann, bo)
	tb.wantSeats(ann, bo)
	tb.wantClocks(minute, 5*minute)
}

func TestTheComputerIsNotChargedForWaiting(t *testing.T) {
	tb := newTable(t, Options{Computer: &Strength{Level: 8}, Clock: clockOf(second, 0)})
	tb.play("e4 e5 Nf3")
	wantEqual(t, "its time to think", tb.state.game.searchOptions(tb.facts.Dice).Remaining, time.Second)
	tb.wait(hour)
	tb.play("Nc6")
	tb.wantResult("none")
	tb.wantClocks(second, second)
}

func TestAnOutageIsChargedToNeitherClockNorGrace(t *testing.T) {
	tb := runningClock(t)
	tb.wait(5 * second)
	tb.goAway(ann)
	tb.goAway(bo)
	tb.outage(30 * day)
	tb.wait(3 * second)
	tb.come(ann)
	tb.wantClocks(55*second, minute)

	// Ann is back, so her clock runs. Bo is excused for ten seconds in all.
	tb.wait(17 * second)
	tb.wantClocks(38*second, minute)
	wantEqual(t, "claimableInMs", *tb.view().Black.ClaimableInMs, int64(50*second))
}

func TestAPlayerWhoWentDuringAnOutageHasTimeToComeBack(t *testing.T) {
	tb := runningClock(t)
	tb.wait(minute - second)
	tb.outage(hour)
	tb.wait(300)
	tb.goAway(ann) // as the store hears of it
	tb.wait(comeback - second)
	tb.wantResult("none")
	tb.come(ann)
	tb.wantClocks(second, minute)
}

func TestElapsedLeavesOutOverlappingOutages(t *testing.T) {
	outage := func(from, to Instant) Outage { return Outage{From: from.Time(), To: to.Time()} }
	f := Facts{Now: 100_000, Outages: []Outage{outage(1000, 2000), outage(30_000, 40_000), outage(45_000, 50_000)}}
	for from, want := range map[Instant]millis{
		0:       1000 + 18_000 + 40_000,
		5000:    18_000 + 40_000,
		35_000:  40_000,
		70_000:  30_000,
		200_000: 0,
	} {
		wantEqual(t, "the time that counts", f.elapsed(ann, from), want)
	}
}
