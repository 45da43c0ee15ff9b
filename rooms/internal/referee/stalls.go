package referee

import (
	"cmp"
	"slices"
	"time"

	"github.com/chessroom/chessroom/chess"
)

const (
	shortestStall = second / 2 // a shorter wait is charged as play
	resendWait    = 2 * second // for a command that failed to come again
	maxStalls     = 32

	// maxHearsay is how much of one wait is left out on the word of one other node, which may be
	// broken for good.
	maxHearsay = 30 * second
)

// A stall is a time in which a room's commands waited or failed on a node. The store may take
// heartbeats all the while, so that no outage records it.
type stall struct{ from, to Instant }

// Stalls are a room's latest on one node, oldest first. They do not overlap.
type Stalls []stall

// StallReport is a node's stalls in the form in which other nodes learn of them.
type StallReport = []struct{ From, To time.Time }

// note adds a wait. One that begins within the last stall says when that stall really ends.
func (s *Stalls) note(from, to Instant) {
	switch n := len(*s); {
	case n > 0 && from <= (*s)[n-1].to:
		(*s)[n-1].to = to
	case to.since(from) >= shortestStall:
		*s = append((*s)[max(0, n+1-maxStalls):], stall{from, to})
	}
}

// NoteWait keeps the time since a command arrived off the clocks, if it was long or the store failed.
func (s *Stalls) NoteWait(arrived, now Instant, failed bool) {
	if failed {
		now = now.add(resendWait)
	}
	s.note(arrived, now)
}

// With returns a new list of the times that are in either.
func (s Stalls) With(other Stalls) Stalls {
	all := slices.Concat(s, other)
	slices.SortFunc(all, func(a, b stall) int { return cmp.Compare(a.from, b.from) })
	merged := all[:0]
	for _, next := range all {
		if n := len(merged); n > 0 && next.from <= merged[n-1].to {
			merged[n-1].to = max(merged[n-1].to, next.to)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

// Report returns the latest stalls.
func (s Stalls) Report() (report StallReport) {
	for _, stall := range s[max(0, len(s)-maxStalls):] {
		report = append(report, Outage{From: stall.from.Time(), To: stall.to.Time()})
	}
	return report
}

// StallsIn is the inverse of [Stalls.Report].
func StallsIn(report StallReport) (s Stalls) {
	for _, reported := range report {
		s = append(s, stall{InstantOf(reported.From), InstantOf(reported.To)})
	}
	return s
}

// stallsSince returns the stalls to leave out of a wait that began at from: all of this node's, and
// of each other node's those that a second node bears out, and maxHearsay more.
func (f *Facts) stallsSince(from Instant) Stalls {
	all := f.Stalls
	for node, report := range f.Presence.Stalls {
		all = all.With(StallsIn(report).upTo(maxHearsay, max(from, f.lastStalledBesides(node))))
	}
	return all
}

// lastStalledBesides is the end of the latest stall on any other node than the one named.
func (f *Facts) lastStalledBesides(node string) (last Instant) {
	if n := len(f.Stalls); n > 0 {
		last = f.Stalls[n-1].to
	}
	for other, report := range f.Presence.Stalls {
		if n := len(report); n > 0 && other != node {
			last = max(last, InstantOf(report[n-1].To))
		}
	}
	return last
}

// upTo cuts s off, in place, where its stalls since from have lasted for limit in all.
func (s Stalls) upTo(limit millis, from Instant) Stalls {
	for i, stall := range s {
		began := max(from, stall.from)
		if stall.to.since(began) > limit {
			s[i].to = began.add(limit)
			return s[:i+1]
		}
		limit -= stall.to.since(began)
	}
	return s
}

// SeatOf finds a person's seat. Only the waits of those who have one are stalls.
func (s *State) SeatOf(player string) (chess.Color, bool) { return s.colorOf(player) }
