package rooms

import (
	"math/rand/v2"
	"slices"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/store"
)

// facts is all that a decision may know beyond the room's own state.
type facts struct {
	now      instant
	outages  []store.Outage // oldest first
	stalls   stalls
	presence store.Presence
	grace    millis
	dice     dice
	// unlimited lifts the limit on offers.
	unlimited bool
}

// dice is the chance that goes into a new game.
type dice struct {
	gameID   func() string
	start960 func() int
}

var fairDice = dice{
	gameID:   uuid.NewString,
	start960: func() int { return rand.IntN(960) },
}

func (f *facts) online(player string) bool { return slices.Contains(f.presence.Online, player) }

// lastCameOrWent is zero for a player who has never been in the room.
func (f *facts) lastCameOrWent(player string) instant {
	if at, known := f.presence.Since[player]; known {
		return instantOf(at)
	}
	return 0
}

// elapsed is the time since from that counts against player. It leaves out stalls and outages.
func (f *facts) elapsed(player string, from instant) millis {
	counted := millis(0)
	for _, stall := range f.stalls {
		counted += f.inService(player, from, min(stall.from, f.now))
		from = max(from, stall.to)
	}
	return counted + f.inService(player, from, f.now)
}

// inService is the time between from and until, less each outage and the time after it that player
// needed to come back.
func (f *facts) inService(player string, from, until instant) millis {
	counted := millis(0)
	for _, outage := range slices.Backward(f.outages) {
		if instantOf(outage.To).add(comeback) <= from {
			break
		}
		counted += until.since(max(from, f.backAfter(player, outage)))
		until = min(until, instantOf(outage.From))
	}
	return counted + until.since(from)
}

// backAfter is when an outage stops excusing player. One who is away is not back, even if the store
// has them going after its end: it could not be told any sooner.
func (f *facts) backAfter(player string, outage store.Outage) instant {
	end, seen := instantOf(outage.To), f.lastCameOrWent(player)
	if !f.online(player) {
		return end.add(comeback)
	}
	return min(max(end, seen), end.add(comeback))
}

// untilAwayFor is how much longer player must stay away to have been away for wait, counting from
// notBefore at the earliest. It reports false for a player who is there.
func (f *facts) untilAwayFor(s seat, wait millis, notBefore instant) (millis, bool) {
	if !s.isPerson() || f.online(s.Player) {
		return 0, false
	}
	away := f.elapsed(s.Player, max(notBefore, f.lastCameOrWent(s.Player)))
	return max(0, wait-away), true
}
