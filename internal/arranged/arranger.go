package arranged

import "context"

// Arranger opens games for others, and follows them. Its errors are those of package rooms.
type Arranger interface {
	// Arrange opens a game with both players seated, unless a game with its id exists, and returns how
	// that game stands. It may be called any number of times, on any nodes, for as long as the game's
	// record is kept. The limits on open games do not apply: the caller bounds what it asks for.
	Arrange(ctx context.Context, game Game) (Outcome, error)

	// Check returns the error with which Arrange would refuse a game for what it is.
	Check(game Game) error

	// MayStart refuses a player who is at the limit on open games, or on daily ones.
	MayStart(ctx context.Context, player string, daily bool) error

	// Rule steps into a game, unless it has ended, or returns ErrGameNotFound. It may be called again.
	Rule(ctx context.Context, id string, ruling Ruling) error

	// Outcome returns how a game stands, in one read of the store, or ErrGameNotFound.
	Outcome(ctx context.Context, id string) (Outcome, error)
}
