package referee

import "github.com/chessroom/chessroom/chess"

// What a bot is allowed where the terms say that nobody is to wait for it.
const (
	// It may be disconnected on its turn for the grace, but within these bounds.
	minBotAbsence = 5 * second
	maxBotAbsence = 30 * second

	botFirstMove   = minute
	botUntimedMove = 2 * minute
)

func (g *game) waitsForBot() bool {
	if g.terms == nil || !g.isRunning() {
		return false
	}
	return g.turn() == chess.White && g.terms.WhiteBot || g.turn() == chess.Black && g.terms.BlackBot
}

// untilBotLoses is the least time in which the bot to move could lose for holding the game up. For one
// that is connected that is no longer than an absence, so that the room is looked at again by then.
func (g *game) untilBotLoses(f *Facts) (millis, bool) {
	if !g.waitsForBot() {
		return 0, false
	}
	wait := min(max(millisOf(f.Grace), minBotAbsence), maxBotAbsence)
	if left, away := f.untilAwayFor(g.mover(), wait, g.turnStart); away {
		wait = left
	}
	switch {
	case g.plies() < openingPlies:
		wait = min(wait, botFirstMove-g.turnTime(f))
	case !g.isTimed():
		wait = min(wait, botUntimedMove-g.turnTime(f))
	}
	return max(0, wait), true
}

func (g *game) botsLoss(f *Facts) Result {
	switch {
	case g.plies() < openingPlies:
		return g.noShowResult(f)
	case f.online(g.mover().Player):
		return winFor(g.turn().Other(), Timeout)
	default:
		return winFor(g.turn().Other(), Abandoned)
	}
}
