package referee

import "testing"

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
