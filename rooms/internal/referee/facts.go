package referee

import (
	"slices"
	"time"
)

// Facts are all that a decision may know beyond the room's own state.
type Facts struct {
	Now      Instant
	Outages  []Outage // oldest first
	Stalls   Stalls   // this node's
	Presence Presence
	Grace    time.Duration // for someone who is away from a running clock
	Dice     Dice
	// Names need be there only for a claim, which asks who is barred.
	Names Names
	// Unlimited lifts the limit on offers.
	Unlimited bool
}

// Outage is a time in which no node could serve. It is an alias, so that a list of them can come
// from a package that this one does not import.
type Outage = struct{ From, To time.Time }

// Presence is who is in the room, and how long they have been kept waiting.
type Presence struct {
	Online []string
	Since  map[string]time.Time   // when each seated player last came or went
	Stalls map[string]StallReport // by node, of the other nodes
}

// Dice are the referee's only source of chance.
type Dice struct {
	GameID   func() string
	RoomName func(private bool) string
	IntN     func(n int) int // from 0 to n-1
	Seed     func() uint64   // for a search
}

func (f *Facts) online(player string) bool { return slices.Contains(f.Presence.Online, player) }

// lastCameOrWent is zero for a player who has never been in the room.
func (f *Facts) lastCameOrWent(player string) Instant {
	if at, known := f.Presence.Since[player]; known {
		return InstantOf(at)
	}
	return 0
}

// elapsed is the time since from that counts against player. It leaves out stalls and outages.
func (f *Facts) elapsed(player string, from Instant) millis {
	counted := millis(0)
	for _, stall := range f.stallsSince(from) {
		counted += f.inService(player, from, min(stall.from, f.Now))
		from = max(from, stall.to)
	}
	return counted + f.inService(player, from, f.Now)
}

// inService is the time between from and until, less each outage and the time after it that player
// needed to come back.
func (f *Facts) inService(player string, from, until Instant) millis {
	counted := millis(0)
	for _, outage := range slices.Backward(f.Outages) {
		if InstantOf(outage.To).add(comeback) <= from {
			break
		}
		counted += until.since(max(from, f.backAfter(player, outage)))
		until = min(until, InstantOf(outage.From))
	}
	return counted + until.since(from)
}

// backAfter is when an outage stops excusing player. One who is away is not back, even if the store
// has them going after its end: it could not be told any sooner.
func (f *Facts) backAfter(player string, outage Outage) Instant {
	end, seen := InstantOf(outage.To), f.lastCameOrWent(player)
	if !f.online(player) {
		return end.add(comeback)
	}
	return min(max(end, seen), end.add(comeback))
}

// untilAwayFor is how much longer player must stay away to have been away for wait, counting from
// notBefore at the earliest. It reports false for a player who is there.
func (f *Facts) untilAwayFor(s seat, wait millis, notBefore Instant) (millis, bool) {
	if !s.isPerson() || f.online(s.Player) {
		return 0, false
	}
	away := f.elapsed(s.Player, max(notBefore, f.lastCameOrWent(s.Player)))
	return max(0, wait-away), true
}
