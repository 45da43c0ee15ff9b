// Package review judges every move of a game, and says in words what went wrong where the engine's
// lines prove it. Winning chances, accuracy and the marks follow the formulas of lichess.
package review

import (
	"context"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/searchpool"
)

// Review is the verdict on a game. Scores and winning chances are White's. It names nobody, so that
// it can be stored for good.
type Review struct {
	analysis.Source
	Variant    chess.Variant  `json:"variant"`
	InitialFEN string         `json:"initialFen"`
	Score      analysis.Score `json:"score"`
	Win        float64        `json:"win"`
	White      Side           `json:"white"`
	Black      Side           `json:"black"`
	Moves      []Move         `json:"moves"`
}

// Move is the verdict on a move.
type Move struct {
	analysis.Move
	Color    chess.Color    `json:"color"`
	Score    analysis.Score `json:"score"` // after it
	Win      float64        `json:"win"`
	Drop     float64        `json:"drop"` // in the mover's winning chances
	Accuracy float64        `json:"accuracy"`
	Best     bool           `json:"best,omitempty"` // the engine's own choice

	Mark       Mark            `json:"mark,omitempty"`
	Better     *analysis.Line  `json:"better,omitempty"`
	Refutation []analysis.Move `json:"refutation,omitempty"`
	Reason     string          `json:"reason,omitempty"`
	// The reason for a catalogue. A review that was stored in format 1 has only the English.
	ReasonKey  string         `json:"reasonKey,omitempty"`
	ReasonArgs map[string]any `json:"reasonArgs,omitempty"`
}

// Progress is the share of the work that is done. Total is the number of positions.
type Progress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
	Place int `json:"place,omitempty"` // in the queue, until the review begins; 1 is next
}

// Game reviews a game. It calls progress before each search, and at the end.
func Game(ctx context.Context, engine searchpool.Search, game *chess.Game, progress func(Progress)) (*Review, error) {
	e := newExaminer(engine, game, 0, progress)
	if err := e.examine(ctx); err != nil {
		return nil, err
	}
	progress(Progress{Done: len(e.findings), Total: len(e.findings)})

	start, steps := game.Start(), make([]step, len(e.moves))
	r := &Review{Variant: start.Variant(), InitialFEN: start.FEN(), Moves: make([]Move, len(steps))}
	r.Score, r.Win = e.findings[0].forWhite(start.Turn())
	for i := range steps {
		steps[i] = e.step(i)
		r.Moves[i] = steps[i].judge()
	}
	r.White, r.Black = summarize(steps, chess.White), summarize(steps, chess.Black)
	return r, nil
}

// Attempt judges a legal move in a game's current position, as a review would.
func Attempt(ctx context.Context, engine searchpool.Search, game *chess.Game, m chess.Move) (Move, error) {
	game = game.Clone()
	game.Play(m)
	e := newExaminer(engine, game, len(game.Moves())-1, func(Progress) {})
	e.budget = attemptNodes
	if err := e.examine(ctx); err != nil {
		return Move{}, err
	}
	s := e.step(0)
	return s.judge(), nil
}
