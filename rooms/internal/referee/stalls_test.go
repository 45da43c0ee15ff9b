package referee

import (
	"testing"

	"github.com/chessroom/chessroom/chess"
)

func TestElapsedLeavesOutStallsOnceAndWithNoComeback(t *testing.T) {
	f := Facts{Now: 100_000, Outages: []Outage{{From: Instant(30_000).Time(), To: Instant(40_000).Time()}}}
	f.Stalls.note(1000, 1400) // too short
	f.Stalls.note(2000, 5000) // a failure, with the wait for its resend
	f.Stalls.note(3500, 3600) // the resend
	f.Stalls.note(29_000, 42_000)
	f.Stalls.note(99_000, 101_000)
	wantEqual(t, "the time that counts", f.elapsed(ann, 0), 2000+25_400+49_000)
	wantEqual(t, "the time from within a stall", f.elapsed(ann, 3000), 25_400+49_000)

	for i := range Instant(2 * maxStalls) {
		f.Stalls.note(200_000+2000*i, 201_000+2000*i)
	}
	wantEqual(t, "the number kept", len(f.Stalls), maxStalls)
}

func TestAnotherNodesStallsCountInFullOnlyIfBorneOut(t *testing.T) {
	for _, c := range []struct {
		name    string
		own     Stalls
		others  map[string]Stalls
		counted millis
	}{
		{"short", nil, map[string]Stalls{"b": {{1000, 5000}}}, 96_000},
		{"met here too", Stalls{{2000, 6000}}, map[string]Stalls{"b": {{1000, 5000}}}, 95_000},
		{"long, here", Stalls{{0, 102_000}}, nil, 0},
		{"long", nil, map[string]Stalls{"b": {{0, 102_000}}}, 100_000 - maxHearsay},
		{"long, in parts", nil, map[string]Stalls{"b": {{0, 20_000}, {21_000, 41_000}, {42_000, 99_000}}}, 100_000 - maxHearsay},
		{"long, and borne out here", Stalls{{90_000, 92_000}}, map[string]Stalls{"b": {{0, 102_000}}}, 0},
		{"long, and borne out by a third", nil, map[string]Stalls{"b": {{0, 102_000}}, "c": {{90_000, 92_000}}}, 0},
		{"borne out only early on", Stalls{{9000, 10_000}}, map[string]Stalls{"b": {{0, 102_000}}}, 90_000 - maxHearsay},
	} {
		f := Facts{Now: 100_000, Stalls: c.own, Presence: Presence{Stalls: map[string]StallReport{}}}
		for node, stalls := range c.others {
			f.Presence.Stalls[node] = stalls.Report()
		}
		wantEqual(t, c.name+": the time that counts", f.elapsed(ann, 0), c.counted)
	}
}

func TestAnotherNodesStallDelaysTheFlagTheGraceAndTheFirstMove(t *testing.T) {
	f := &Facts{Now: 11_000, Presence: Presence{Stalls: map[string]StallReport{"b": Stalls{{2000, 6000}}.Report()}}}
	g := game{fixture: &fixture{}, turnStart: 1000}
	g.board.position = chess.Start960(518)
	wantEqual(t, "the turn's time, by which flags and first moves go", g.turnTime(f), 6000)
	grace, _ := f.untilAwayFor(seat{Player: ann}, minute, 1000)
	wantEqual(t, "the grace", grace, minute-6000)
}
