package practice

import (
	"context"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/searchpool"
)

const (
	refutationNodes = 40_000
	// refutationWait is how long a solver is kept waiting for a busy engine.
	refutationWait = 2 * time.Second
)

// Answer is what a step comes to.
type Answer struct {
	Puzzle View        `json:"puzzle"`
	Wrong  *Refutation `json:"wrong,omitempty"`
}

// Why is what happens after a wrong move.
type Why string

// The outcomes that can be put in words.
const (
	Mated     Why = "mated"
	Captured  Why = "captured"
	Stalemate Why = "stalemate"
)

// Refutation is a wrong move, and what the opponent does about it.
type Refutation struct {
	Move  analysis.Move  `json:"move"`
	Reply *analysis.Move `json:"reply,omitempty"` // nil in a stalemate, or if the engine was too busy
	Why   Why            `json:"why,omitempty"`
	Piece string         `json:"piece,omitempty"` // the one that is captured
}

// Refute answers the wrong move that [Try.Take] returned, and returns nil for nil. It searches only a
// position that is one wrong move into a puzzle, so a solver cannot ask it about a game of their own.
func Refute(ctx context.Context, pool *searchpool.Pool, wrong *puzzle.Verdict) *Refutation {
	if wrong == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, refutationWait)
	defer cancel()
	return refute(ctx, pool, wrong)
}

func refute(ctx context.Context, pool *searchpool.Pool, wrong *puzzle.Verdict) *Refutation {
	r := &Refutation{Move: analysis.Describe(&wrong.Before, wrong.Move)}
	game := chess.NewGame(wrong.Before.Play(wrong.Move))
	if game.Ending() == chess.Stalemate {
		r.Why = Stalemate
		return r
	}
	// A search that is cut short still has a reply, and with none the move is wrong all the same.
	found, _ := pool.Analyse(ctx, game, ai.Options{Depth: ai.MaxDepth, Nodes: refutationNodes})
	if found.Move == chess.NoMove {
		return r
	}
	r.Reply = new(analysis.Describe(game.Position(), found.Move))
	victim := game.Position().Captured(found.Move)
	if game.Play(found.Move); game.Ending() == chess.Checkmate {
		r.Why = Mated
	} else if victim != chess.NoPieceType {
		r.Why, r.Piece = Captured, victim.String()
	}
	return r
}
