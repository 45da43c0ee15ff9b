package store

import (
	"context"
	"slices"
	"time"
)

// Game is the record of a game under its own id. Until the game ends, it only points at the room
// whose log holds the game; from then on it holds the game itself, and outlives the room.
type Game struct {
	ID      string
	Players []string  // the people in whose lists it appears
	Room    string    // the room's key; empty once the game has ended
	At      time.Time // when it was opened or started; when it ended, once it has
	Data    []byte    // nil until the game has ended
}

// GameChanges are applied in order: Drop, then Put. A game never moves to another room.
// Each sends a GameChanged notice to the [PlayerTag] of its players.
type GameChanges struct {
	// Drop removes records, and takes them out of the lists of the Players given.
	Drop []Game
	// Put adds or replaces records. One that replaces another has at least its Players.
	Put []Game
}

// Notices visits the notices of the changes, each once, with their topics.
func (c GameChanges) Notices(visit func(topic string, notice Notice)) {
	told := map[[2]string]bool{}
	for _, game := range slices.Concat(c.Drop, c.Put) {
		for _, player := range game.Players {
			if pair := [2]string{game.ID, player}; !told[pair] {
				told[pair] = true
				visit(PlayerTag(player), Notice{Kind: GameChanged, ID: game.ID})
			}
		}
	}
}

// Games finds games by id, player and date. They are written with their room's log.
type Games interface {
	// Game returns a record, or ErrNotFound.
	Game(ctx context.Context, id string) (Game, error)

	// CurrentGames returns a player's games that have not ended, newest first.
	CurrentGames(ctx context.Context, player string) ([]Game, error)

	// EndedGames returns up to limit of a player's ended games, newest first, paged as
	// [Lobby.Listings] is.
	EndedGames(ctx context.Context, player, cursor string, limit int) (page []Game, next string, err error)

	// EachEndedGame visits every game that ended at or after since, oldest first, in bounded
	// memory, and stops at visit's first error. visit may call the store.
	EachEndedGame(ctx context.Context, since time.Time, visit func(Game) error) error

	// PruneGames deletes the games that ended before a time, with their reviews, and counts them.
	PruneGames(ctx context.Context, before time.Time) (int, error)

	// PutReview keeps the review of an ended game for as long as the game. Without such a game it
	// returns ErrNotFound, as Review does without a review.
	PutReview(ctx context.Context, game string, review []byte) error
	Review(ctx context.Context, game string) ([]byte, error)
}
