package referee

import "github.com/chessroom/chessroom/chess"

func (g *game) isTimed() bool { return g.control != nil }

func (g *game) clockRuns() bool {
	return g.isTimed() && g.isRunning() && (g.plies() >= openingPlies || g.isDaily())
}

// clockTicks reports whether a clock runs on which seconds matter.
func (g *game) clockTicks() bool { return g.clockRuns() && !g.isDaily() }

// turnTime is how much of the present turn counts against the side to move.
func (g *game) turnTime(f *Facts) millis { return f.elapsed(g.mover().Player, g.turnStart) }

// clocks reads both clocks.
func (g *game) clocks(f *Facts) [2]millis {
	left := g.left
	if g.clockRuns() {
		left[g.turn()] = max(0, left[g.turn()]-g.turnTime(f))
	}
	return left
}

// untilFlag is the time until the mover's flag falls, if lag of the turn is given back. It reports
// false if no flag can fall.
func (g *game) untilFlag(lag millis, f *Facts) (millis, bool) {
	// The computer is charged only for its search, which its clock bounds, and not for waiting.
	if !g.clockRuns() || g.mover().Computer != nil {
		return 0, false
	}
	return max(0, g.left[g.turn()]+lag-g.turnTime(f)), true
}

// untilNoShow is the time until the game ends for want of a first move. It reports false
// if the game is not waiting for one.
func (g *game) untilNoShow(f *Facts) (millis, bool) {
	wait, limited := g.noShowWait()
	if !limited || !g.isRunning() || g.plies() >= openingPlies || g.mover().Computer != nil {
		return 0, false
	}
	return max(0, wait-g.turnTime(f)), true
}

// press returns the mover's clock after a move that is charged spent, and that beat the flag.
func (g *game) press(spent millis) millis {
	if g.isDaily() {
		return g.control.perMove()
	}
	if !g.clockRuns() {
		return g.left[g.turn()]
	}
	return max(1, g.left[g.turn()]-max(0, spent)) + millis(g.control.IncrementMs)
}

// clocksAt returns the clocks as they stood after the game's first plies.
func (g *game) clocksAt(plies int) [2]millis {
	left := [2]millis{g.players[chess.White].Initial, g.players[chess.Black].Initial}
	if !g.isTimed() {
		return left
	}
	mover := g.board.start.Turn()
	for _, reading := range g.leftAfter.all()[:plies] {
		left[mover], mover = reading, mover.Other()
	}
	return left
}

// allowance is how much of a measured round trip is given back.
func allowance(cmd *Command) millis { return min(max(0, millisOf(cmd.Lag)), maxLag) }
