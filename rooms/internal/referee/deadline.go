package referee

import "time"

// thinkingLease is how long other nodes leave a room alone while one thinks for the computer.
const thinkingLease = 3 * second

// Overdue returns the events of whatever has fallen due with no command on its way in.
func (s *State) Overdue(f *Facts) []Event { return s.overdue(maxLag, f) }

// OverdueBefore returns the events that must be stored before cmd is decided.
func (s *State) OverdueBefore(player string, cmd *Command, f *Facts) []Event {
	return s.overdue(s.lagFor(player, cmd), f)
}

// overdue returns the events of a flag that has fallen or a first move that never came. lag is
// what would be given back if the mover's move arrived now.
func (s *State) overdue(lag millis, f *Facts) []Event {
	g := &s.game
	if wait, can := g.untilNoShow(f); can && wait == 0 {
		return []Event{g.end(g.noShowResult(f), f)}
	}
	if wait, can := g.untilBotLoses(f); can && wait == 0 {
		return []Event{g.end(g.botsLoss(f), f)}
	}
	if wait, can := g.untilFlag(lag, f); can && wait == 0 {
		return []Event{g.end(g.winIfAble(g.turn().Other(), Timeout), f)}
	}
	return nil
}

// lagFor is the lag to judge the flag by as cmd arrives. Unless this is the awaited move, that
// move may still be on its way over the slowest link allowed.
func (s *State) lagFor(player string, cmd *Command) millis {
	if cmd.Type == Play && player == s.game.mover().Player {
		return allowance(cmd)
	}
	return maxLag
}

// Deadline is when the room next needs attention if nobody does anything.
func (s *State) Deadline(f *Facts) Instant {
	if wait, can := s.game.untilBotLoses(f); can {
		return min(f.Now.add(wait), s.usualDeadline(f))
	}
	return s.usualDeadline(f)
}

func (s *State) usualDeadline(f *Facts) Instant {
	if s.WantsComputer(f) {
		return f.Now.add(thinkingLease)
	}
	if to, _ := s.PendingTransfer(); to != nil {
		return f.Now.add(transferLease)
	}
	flag, canFall := s.game.untilFlag(maxLag, f)
	if wait, can := s.game.untilNoShow(f); can && (!canFall || wait < flag) {
		return f.Now.add(wait)
	}
	if canFall {
		return f.Now.add(flag)
	}
	return f.Now.add(s.untilExpiry(f))
}

// IsExpired reports whether the room is to be closed as idle.
func (s *State) IsExpired(f *Facts) bool { return s.untilExpiry(f) == 0 }

// untilExpiry is the time until the room is closed as idle.
func (s *State) untilExpiry(f *Facts) millis {
	life := publicRoomLife
	switch {
	case s.IsDeserted():
		return max(0, emptyRoomLife-f.Now.since(s.changedAt))
	case s.game.status() == Playing && !s.isExhibition():
		life = runningGameLife
	case s.isSeeking():
		life = seekingLife
	case s.game.isDaily():
		life = dailyRoomLife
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

// longestCountdown is the longest wait for a first move in which seconds matter.
const longestCountdown = hour

// Countdown is how much longer a clock, a short wait for a first move or a grace may run if nobody
// does anything. It is zero while the room has only waits of hours or days.
func (s *State) Countdown(f *Facts) time.Duration {
	g := &s.game
	if g.clockTicks() { // The grace for a claim runs only beside a clock.
		return (g.clocks(f)[g.turn()] + maxLag).duration()
	}
	left := millis(0)
	if wait, _ := g.noShowWait(); wait <= longestCountdown {
		left, _ = g.untilNoShow(f)
	}
	if wait, can := g.untilBotLoses(f); can {
		left = max(left, wait)
	}
	for _, color := range colors {
		grace, _ := s.untilReplaceable(color, f)
		left = max(left, grace)
	}
	return left.duration()
}

// ClockRuns reports whether a player's clock is running, other than a daily one.
func (s *State) ClockRuns() bool { return s.game.clockTicks() }
