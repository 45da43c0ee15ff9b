package referee

import (
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/helpmate"
)

// openingPlies are played before the clocks start, and while the game can still be aborted.
const openingPlies = 2

// game is a room's current game, or one read back from the archive.
type game struct {
	*fixture
	board  board
	result *Result

	startedAt Instant // zero while waiting
	endedAt   Instant

	left      [2]millis     // each clock when the turn began
	leftAfter trail[millis] // the mover's clock after each ply of a timed game
	turnStart Instant
	// graceStart is when the game last began to run in its present way, with or without a clock.
	// Absence before it is not held against anyone.
	graceStart Instant
	paused     bool
	stepping   bool // a paused exhibition may play one move

	offersMade [2]int
}

// fixture is the part of a game that no move changes.
type fixture struct {
	id      string
	players [2]seat // by colour; they stay when a player leaves the room's seat
	control *TimeControl
	terms   *Terms // nil unless it was arranged
}

func (g *game) status() Status {
	switch {
	case g.result != nil:
		return Finished
	case g.startedAt == 0:
		return Waiting
	default:
		return Playing
	}
}

func (g *game) plies() int        { return g.board.moves.length }
func (g *game) turn() chess.Color { return g.board.position.Turn() }
func (g *game) mover() seat       { return g.players[g.turn()] }
func (g *game) isRunning() bool   { return g.status() == Playing && !g.paused }
func (g *game) canAbort() bool    { return g.plies() < openingPlies }

// winIfAble is a win for winner, or a draw if winner could not mate by any series of legal moves.
func (g *game) winIfAble(winner chess.Color, reason Reason) Result {
	if !helpmate.Possible(&g.board.position, winner) {
		return Result{Reason: reason}
	}
	return winFor(winner, reason)
}

// resultOf is how the game ends by itself if move is played. It reports false if it goes on.
func (g *game) resultOf(move chess.Move) (Result, bool) {
	switch ending := g.board.endingAfter(move); {
	case ending == chess.Checkmate:
		return winFor(g.turn(), Checkmate), true
	case ending != chess.Ongoing:
		return Result{Reason: Reason(ending.String())}, true
	case g.plies()+1 >= maxPlies:
		return Result{Reason: Length}, true
	default:
		return Result{}, false
	}
}

// pliesToTakeBack is how many plies must go for it to be asker's turn again, before their last move.
func (g *game) pliesToTakeBack(asker chess.Color) int {
	if g.turn() == asker {
		return 2
	}
	return 1
}

// end is the event that ends the game now.
func (g *game) end(result Result, f *Facts) *ended {
	return &ended{Result: result, Left: g.clocks(f)}
}
