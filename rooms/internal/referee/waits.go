package referee

import "github.com/chessroom/chessroom/chess"

// The waits that the referee judges by leave out what is left of a player's excuse: it ends when they
// come back, which no deadline could foresee. Watchers are told of it too, so that they can count down:
// beside a clock or a seat's wait, and as part of the time for a first move.

// excuseLeft is how much longer the last outage keeps time from counting against player, unless they
// come back sooner.
func (f *Facts) excuseLeft(player string) millis {
	if len(f.Outages) == 0 {
		return 0
	}
	return f.backAfter(player, f.Outages[len(f.Outages)-1]).since(f.Now)
}

// withExcuse is how long it will be until wait more has counted against player.
func (f *Facts) withExcuse(player string, wait millis) millis {
	if wait == 0 {
		return 0
	}
	return wait + f.excuseLeft(player)
}

func (s *State) claimableIn(color chess.Color, f *Facts) *int64 {
	return optional(s.untilClaimable(color, f))
}

func (s *State) replaceableIn(color chess.Color, f *Facts) *int64 {
	return optional(s.untilReplaceable(color, f))
}

func (g *game) firstMoveIn(f *Facts) *int64 {
	wait, limited := g.untilNoShow(f)
	if g.waitsForBot() {
		wait = min(wait, max(0, botFirstMove-g.turnTime(f)))
	}
	return optional(f.withExcuse(g.mover().Player, wait), limited)
}

// ShowsCountdown reports whether watchers hold a clock or a wait that they are counting down.
func (s *State) ShowsCountdown(f *Facts) bool {
	for _, color := range colors {
		if s.claimableIn(color, f) != nil || s.replaceableIn(color, f) != nil {
			return true
		}
	}
	return s.game.clockRuns() || s.game.firstMoveIn(f) != nil
}
