// Package tutor decides what help a game may have, and gives it: a hint while it runs, a review once
// it has ended.
package tutor

import (
	"context"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/gametree"
	"github.com/chessroom/chessroom/internal/learn/review"
	"github.com/chessroom/chessroom/internal/words"
)

// Refusals.
var (
	ErrNoHint      = words.Error("hint.notAllowed", "not allowed: a hint is for the player whose turn it is against the computer")
	ErrGameRunning = words.Error("review.gameRunning", "a game can be reviewed only after it has ended")
)

// Game is what the tutor needs to know of a game that was played here.
type Game struct {
	ID         string
	InitialFEN string
	Variant    chess.Variant
	Moves      []string
	Ended      bool

	// While it is being played:
	ToMove          string // a player's id
	AgainstComputer bool   // the other side is the computer
}

func (g Game) replay() (*chess.Game, error) { return analysis.Replay(g.InitialFEN, g.Variant, g.Moves) }

// Tutor is safe for concurrent use.
type Tutor struct {
	positions *analysis.Service
	reviews   *review.Library
}

// New returns a tutor that has its hints from positions.
func New(positions *analysis.Service, reviews *review.Library) *Tutor {
	return &Tutor{positions: positions, reviews: reviews}
}

// Hint suggests a move to a player, or returns ErrNoHint.
func (t *Tutor) Hint(ctx context.Context, g Game, player string) (analysis.Hint, error) {
	if !g.AgainstComputer || g.ToMove != player {
		return analysis.Hint{}, ErrNoHint
	}
	game, err := g.replay()
	if err != nil {
		return analysis.Hint{}, err
	}
	return t.positions.Hint(ctx, game)
}

// Review returns a game's review, after making it if the present engine has not, or ErrGameRunning.
func (t *Tutor) Review(ctx context.Context, g Game, asker review.Asker) (*review.Review, error) {
	if !g.Ended {
		return nil, ErrGameRunning
	}
	game, err := g.replay()
	if err != nil {
		return nil, err
	}
	return t.reviews.Review(ctx, g.ID, game, asker)
}

// Stored returns the review of the game with an id, or review.ErrNotFound.
func (t *Tutor) Stored(ctx context.Context, id string) (*review.Review, error) {
	return t.reviews.Stored(ctx, id)
}

// Current is Stored for a review that need not be made again.
func (t *Tutor) Current(ctx context.Context, id string) (*review.Review, error) {
	return t.reviews.Current(ctx, id)
}

// Annotated adds a game's stored review to its PGN.
func (t *Tutor) Annotated(ctx context.Context, id string, text []byte) ([]byte, error) {
	verdict, err := t.Stored(ctx, id)
	if err != nil {
		return nil, err
	}
	record, err := gametree.First(text, gametree.Spelling{})
	if err != nil {
		return nil, err
	}
	return annotate(record, verdict)
}

// ReviewImported reviews a game that is not stored here, and also returns it as annotated PGN.
func (t *Tutor) ReviewImported(ctx context.Context, record *pgn.Game, asker review.Asker) (*review.Review, []byte, error) {
	game := chess.NewGame(record.Start)
	for _, m := range record.Moves {
		game.Play(m.Move)
	}
	verdict, err := t.reviews.ReviewUnstored(ctx, game, asker)
	if err != nil {
		return nil, nil, err
	}
	text, err := annotate(record, verdict)
	return verdict, text, err
}

func annotate(record *pgn.Game, verdict *review.Review) ([]byte, error) {
	if err := verdict.Annotate(record); err != nil {
		return nil, err
	}
	return record.Append(nil), nil
}

// Attempt judges a move, in UCI or SAN, in a game's current position, as a review would.
func (t *Tutor) Attempt(ctx context.Context, game *chess.Game, move string) (review.Move, error) {
	m, err := game.Position().ParseMove(move)
	if err != nil {
		return review.Move{}, err
	}
	return t.reviews.Attempt(ctx, game, m)
}
