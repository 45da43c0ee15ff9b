package rooms

// thinkingLease is how long other nodes leave a room alone while one thinks for the computer.
const thinkingLease = 3 * second

// overdue returns the events of a flag that has fallen or a first move that never came. lag is
// what would be given back if the mover's move arrived now.
func (s *state) overdue(lag millis, f *facts) []event {
	g := &s.game
	if wait, can := g.untilFlag(lag, f); can && wait == 0 {
		return []event{g.end(g.winIfAble(g.turn().Other(), Timeout), f)}
	}
	if wait, can := g.untilNoShow(f); can && wait == 0 {
		return []event{g.end(Result{Reason: Aborted}, f)}
	}
	return nil
}

// lagFor is the lag to judge the flag by as cmd arrives. Unless this is the awaited move, that
// move may still be on its way over the slowest link allowed.
func (s *state) lagFor(player string, cmd *Command) millis {
	if cmd.Type == Play && player == s.game.mover().Player {
		return allowance(cmd)
	}
	return maxLag
}

// wantsComputer reports whether the computer should be thinking.
func (s *state) wantsComputer(f *facts) bool {
	g := &s.game
	if g.status() != Playing || g.mover().Computer == nil || g.paused && !g.stepping {
		return false
	}
	return !s.isExhibition() || len(f.presence.Online) > 0
}

// deadline is when the room next needs attention if nobody does anything.
func (s *state) deadline(f *facts) instant {
	if s.wantsComputer(f) {
		return f.now.add(thinkingLease)
	}
	if wait, can := s.game.untilFlag(maxLag, f); can {
		return f.now.add(wait)
	}
	if wait, can := s.game.untilNoShow(f); can {
		return f.now.add(wait)
	}
	return f.now.add(s.untilExpiry(f))
}

// untilExpiry is the time until the room is closed as idle.
func (s *state) untilExpiry(f *facts) millis {
	life := publicRoomLife
	switch {
	case s.isDeserted():
		return max(0, emptyRoomLife-f.now.since(s.changedAt))
	case s.game.status() == Playing && !s.isExhibition():
		life = runningGameLife
	case s.settings.Private:
		life = privateRoomLife
	}

	wait := max(0, life-f.elapsed("", s.changedAt))
	for _, seat := range s.seats {
		if until, away := f.untilAwayFor(seat, life, s.changedAt); away {
			wait = max(wait, until)
		} else if seat.isPerson() {
			return life
		}
	}
	return wait
}
