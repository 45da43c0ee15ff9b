package referee

import (
	"strings"
	"testing"
)

// In each of these White gives the game up, in every way that there is.
func TestNobodyLosesToASideThatCannotMate(t *testing.T) {
	for _, c := range []struct{ name, fen, moves, winner, result string }{
		{"a bare king", "7k/8/8/8/8/8/Q7/K7 w", "Qa3 Kh7", "nobody", "1/2-1/2"},
		{"a forced line into bare kings", "8/8/5k2/8/8/q7/8/6K1 b - - 0 1", "Qa2 Kh1 Qg2+", "nobody", "1/2-1/2"},
		{"locked pawns", "8/2k5/8/1p1p1p1p/1P1P1P1P/8/8/5K2 w - - 0 1", "Kf2 Kc6", "nobody", "1/2-1/2"},
		{"pawns with a way round", "8/2k5/8/1p1p1p2/1P1P1P2/8/8/5K2 w - - 0 1", "Kf2 Kc6", "black", "0-1"},
	} {
		for _, way := range []struct {
			reason, termination string
			end                 func(*table)
		}{
			{"timeout", "time forfeit", func(tb *table) { tb.wait(11 * minute) }},
			{"resignation", "normal", func(tb *table) { tb.must(ann, Command{Type: Resign}) }},
			{"abandoned", "abandoned", func(tb *table) { tb.must(ann, Command{Type: Leave}) }},
			{"abandoned", "abandoned", func(tb *table) { tb.goAway(ann); tb.wait(5 * minute); tb.must(bo, claim(Win)) }},
		} {
			t.Run(c.name+" "+way.reason, func(t *testing.T) {
				tb := newGame(t, Options{FEN: c.fen, Clock: clockOf(10*minute, 0)})
				tb.play(c.moves)
				way.end(tb)
				tb.wantResult(c.winner + " " + way.reason)
				tb.wantTags(`[Result "`+c.result+`"]`, `[Termination "`+way.termination+`"]`)
			})
		}
	}
}

func TestATimeControlIsWrittenInWholeSeconds(t *testing.T) {
	tb := newGame(t, Options{Clock: &TimeControl{InitialMs: 90_400, IncrementMs: 1500, OpponentInitialMs: 29_999}})
	tb.wantTags(`[TimeControl "90+2"]`, `[BlackTimeControl "30+2"]`)
}

func (tb *table) wantTags(tags ...string) {
	tb.t.Helper()
	text := string(tb.view().Game.PGN())
	for _, tag := range tags {
		if !strings.Contains(text, tag) {
			tb.t.Fatalf("the PGN lacks %s:\n%s", tag, text)
		}
	}
}
