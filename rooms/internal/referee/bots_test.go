package referee

import (
	"testing"
	"time"
)

// leagueGame has a bot, Ann, as White against a person.
func leagueGame(t *testing.T, clock time.Duration) *table {
	game := annAgainstBo(Terms{WhiteBot: true})
	game.White.Time, game.Black.Time, game.Increment = clock, clock, 0
	tb := newArrangedGame(t, game)
	tb.facts.Grace = time.Minute
	tb.come("ann")
	tb.come("bo")
	return tb
}

func TestABotThatHoldsUpAGameLosesIt(t *testing.T) {
	cases := []struct {
		name, moves string
		clock       time.Duration
		away        bool
		wait        millis
		result      string
	}{
		{"it never comes", "", time.Hour, true, maxBotAbsence, "black forfeit"},
		{"it comes and never moves", "", 0, false, botFirstMove, "black forfeit"},
		{"it crashes with much time left", "e4 e5", time.Hour, true, maxBotAbsence, "black abandoned"},
		{"it crashes with no clock", "e4 e5", 0, true, maxBotAbsence, "black abandoned"},
		{"it hangs with no clock", "e4 e5", 0, false, botUntimedMove, "black timeout"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			tb := leagueGame(t, c.clock)
			tb.play(c.moves)
			if c.away {
				tb.goAway("ann")
			}
			tb.wait(c.wait - 1)
			wantEqual(t, "the status just before", tb.view().Status, Playing)
			wantEqual(t, "the time to the deadline", tb.state.Deadline(&tb.facts).since(tb.facts.Now), 1)
			tb.wait(1)
			tb.wantResult(c.result)
		})
	}
}

func TestABotMayThinkForAsLongAsItsClockAllows(t *testing.T) {
	tb := leagueGame(t, time.Hour)
	tb.play("e4 e5")
	tb.wait(30 * minute)
	wantEqual(t, "the time to the next look", tb.state.Deadline(&tb.facts).since(tb.facts.Now), maxBotAbsence)
	tb.play("Nf3")
}

func TestABotLosesNothingByAnOutage(t *testing.T) {
	tb := leagueGame(t, 0)
	tb.play("e4 e5")
	tb.goAway("ann")
	tb.outage(hour)
	tb.wait(comeback + maxBotAbsence - 1)
	tb.play("Nf3")
}

func TestABotsOpponentIsNotHurried(t *testing.T) {
	tb := leagueGame(t, 0)
	tb.play("e4 e5 Nf3")
	tb.goAway("bo")
	tb.wait(hour)
	tb.play("Nc6")
}
