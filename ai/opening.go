package ai

import (
	"slices"

	"github.com/chessroom/chessroom/ai/internal/book"
	"github.com/chessroom/chessroom/chess"
)

// Opening is a named opening.
type Opening struct {
	ECO  string // Its code in the Encyclopaedia of Chess Openings, such as "C60".
	Name string
}

// OpeningOf returns the last named position that the game has passed through, by any order of
// moves. Chess960 has none. It is cheap, and safe for concurrent use.
func OpeningOf(game *chess.Game) (Opening, bool) {
	const openingPlies = 60 // Longer than any named line.
	if game.Position().Variant() == chess.Standard {
		keys := game.Keys()
		for _, key := range slices.Backward(keys[:min(len(keys), openingPlies)]) {
			if eco, name, ok := book.Name(key); ok {
				return Opening{eco, name}, true
			}
		}
	}
	return Opening{}, false
}
