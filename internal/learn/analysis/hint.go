package analysis

import (
	"context"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
)

const hintNodes = 300_000

// Hint is a good move, never from the book.
type Hint struct {
	Ply  int  `json:"ply"` // how many had been played
	Move Move `json:"move"`
}

// Hint suggests a move in a game's current position.
func (s *Service) Hint(ctx context.Context, game *chess.Game) (Hint, error) {
	if err := CanMove(game); err != nil {
		return Hint{}, err
	}
	found, err := s.pool.Analyse(ctx, game, ai.Options{Depth: ai.MaxDepth, Nodes: hintNodes})
	if err != nil {
		return Hint{}, err
	}
	return Hint{len(game.Moves()), Describe(game.Position(), found.Move)}, nil
}
