package referee

const (
	shortestStall = second / 2 // a shorter wait is charged as play
	resendWait    = 2 * second // for a command that failed to come again
	maxStalls     = 32
)

// A stall is a time in which a room's commands waited or failed on this node. The store may take
// heartbeats all the while, so that no outage records it.
type stall struct{ from, to Instant }

// Stalls are a room's latest, oldest first. They do not overlap.
type Stalls []stall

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
