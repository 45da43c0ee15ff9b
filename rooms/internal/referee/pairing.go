package referee

import (
	"fmt"
	"slices"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

// PoolFor names the rooms in which someone who asks for this clock can be paired.
func PoolFor(clock *TimeControl) (string, error) {
	if err := clock.validate(); err != nil {
		return "", err
	}
	pool := poolFor(clock)
	if pool == "" {
		return "", words.Refuse(ErrBadRequest, words.New("room.pairingOdds", "quick pairing gives both players the same time"))
	}
	return pool, nil
}

// PairableGame returns the id of the game that waits here for player, who asked for pool.
func (s *State) PairableGame(pool, player string, f *Facts) (id string, waits bool) {
	return s.game.id, s.pool() == pool && (!s.hostHasGone(f) || s.IsSeated(player))
}

// poolFor names the rooms that have this clock. A clock with odds has no pool.
func poolFor(clock *TimeControl) string {
	if clock == nil {
		return "untimed"
	}
	if clock.isDaily() {
		return fmt.Sprintf("%dd", clock.DaysPerMove)
	}
	if creator, opponent := clock.initials(); creator != opponent {
		return ""
	}
	return fmt.Sprintf("%d+%d", clock.InitialMs, clock.IncrementMs)
}

// pool is empty unless someone waits here for an ordinary game with anyone.
func (s *State) pool() string {
	ordinary := !s.settings.Private && s.settings.Variant == chess.Standard && !s.settings.hasCustomStart(s.seats)
	withAnyone := !s.settings.NoPairing || s.isSeeking() && s.seeking.transfer == nil
	if !ordinary || !withAnyone || s.game.status() != Waiting || s.IsDeserted() || s.hasComputer() {
		return ""
	}
	return poolFor(s.settings.Clock)
}

// hostHasGone tells a host who has been and gone from one who is still on the way.
func (s *State) hostHasGone(f *Facts) bool {
	host := peopleIn(s.seats)[0]
	return !f.online(host) && f.lastCameOrWent(host) != 0
}

// Waiter is someone who is online in a room of a pool.
type Waiter struct {
	Room, Player, Pool string
	Seeking            bool // may be moved
}

// Match is two who wait for one clock. The seeker is to move to the host's room.
type Match struct{ Host, Seeker Waiter }

// Matches pairs those who wait, in the order given, each at most once. Of two seekers the later
// moves. Two who may not be moved go on waiting.
func Matches(waiting []Waiter) (matches []Match) {
	unmatched := map[string][]Waiter{} // by pool
	matched := map[string]bool{}       // by player, who may have several rooms
	for _, later := range waiting {
		if matched[later.Player] {
			continue
		}
		queue := unmatched[later.Pool]
		i := slices.IndexFunc(queue, func(w Waiter) bool {
			return (w.Seeking || later.Seeking) && w.Player != later.Player && !matched[w.Player]
		})
		if i < 0 {
			unmatched[later.Pool] = append(queue, later)
			continue
		}
		match := Match{Host: queue[i], Seeker: later}
		if !later.Seeking {
			match = Match{Host: later, Seeker: queue[i]}
		}
		matches = append(matches, match)
		matched[match.Host.Player], matched[match.Seeker.Player] = true, true
		unmatched[later.Pool] = slices.Delete(queue, i, i+1)
	}
	return matches
}
