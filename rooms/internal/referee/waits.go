package referee

import "github.com/chessroom/chessroom/chess"

// The waits that watchers are told are by the time of day, so that a client can simply count them
// down. Those that the referee judges by leave out what is left of a player's excuse: it ends when
// they come back, which no deadline could foresee.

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
	wait, away := s.untilClaimable(color, f)
	return optional(f.withExcuse(s.seats[color].Player, wait), away)
}

func (s *State) replaceableIn(color chess.Color, f *Facts) *int64 {
	wait, away := s.untilReplaceable(color, f)
	return optional(f.withExcuse(s.seats[color].Player, wait), away)
}

func (g *game) firstMoveIn(f *Facts) *int64 {
	wait, limited := g.untilNoShow(f)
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
