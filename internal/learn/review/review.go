// Package review judges every move of a game, and says in words what went wrong where the engine's
// lines prove it. Winning chances, accuracy and the marks follow the formulas of lichess.
package review

import (
	"cmp"
	"context"
	"slices"

	"github.com/chessroom/chessroom/ai"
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

// Progress counts positions.
type Progress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
	Place int `json:"place,omitempty"` // in the queue, until the review begins; 1 is next
}

const (
	// Searches are bounded by nodes, so that a game gets the same review on any machine.
	nodesPerPosition = 100_000
	// A game that is longer than this shares the same nodes among its positions.
	longGame = 300 // plies

	shownPlies = 8 // of a line
)

// examiner searches the positions of one game.
type examiner struct {
	engine searchpool.Search
	nodes  int64
}

// Game reviews a game, and calls progress before and after each position.
func Game(ctx context.Context, engine searchpool.Search, game *chess.Game, progress func(Progress)) (*Review, error) {
	game = game.Clone()
	start, plies := game.Start(), len(game.Moves())
	e := examiner{engine: engine, nodes: nodesPerPosition * longGame / int64(max(longGame, plies))}

	current, err := e.outcome(ctx, game)
	if err != nil {
		return nil, err
	}
	// From the end, so that what the game went on to show can correct the search of the move before.
	steps := make([]step, plies)
	for i := plies - 1; i >= 0; i-- {
		progress(Progress{Done: plies - i, Total: plies + 1})
		if steps[i], err = e.stepBack(ctx, game, current); err != nil {
			return nil, err
		}
		current = view{Line: steps[i].best}
	}
	progress(Progress{Done: plies + 1, Total: plies + 1})

	r := &Review{Variant: start.Variant(), InitialFEN: start.FEN(), Moves: make([]Move, plies)}
	r.Score, r.Win = current.forWhite(start.Turn())
	for i := range steps {
		r.Moves[i] = steps[i].judge()
	}
	r.White, r.Black = summarize(steps, chess.White), summarize(steps, chess.Black)
	return r, nil
}

// Attempt judges a legal move in a game's current position, as a review would.
func Attempt(ctx context.Context, engine searchpool.Search, game *chess.Game, m chess.Move) (Move, error) {
	game = game.Clone()
	game.Play(m)
	e := examiner{engine: engine, nodes: nodesPerPosition}
	after, err := e.outcome(ctx, game)
	if err != nil {
		return Move{}, err
	}
	s, err := e.stepBack(ctx, game, after)
	if err != nil {
		return Move{}, err
	}
	return s.judge(), nil
}

// outcome is the view of the position in which a game stops.
func (e *examiner) outcome(ctx context.Context, game *chess.Game) (view, error) {
	if ending := game.Ending(); ending != chess.Ongoing {
		return view{ending: ending}, nil
	}
	line, err := e.search(ctx, game, nil)
	return view{Line: line}, err
}

// stepBack takes back the game's last move, whose outcome is known, and finds the best in its place.
func (e *examiner) stepBack(ctx context.Context, game *chess.Game, after view) (s step, err error) {
	m := game.Moves()[len(game.Moves())-1]
	game.Undo()
	s = step{position: *game.Position(), played: after.precededBy(m), after: after}
	if s.best, err = e.search(ctx, game, nil); err != nil || m == chess.NullMove {
		return s, err
	}

	if s.best.PV[0] == m && s.mark() != "" {
		// The engine would have played it too, and saw the trouble only a ply later. Was there a way out?
		others := slices.DeleteFunc(s.position.LegalMoves(), func(other chess.Move) bool { return other == m })
		if len(others) > 0 {
			if s.best, err = e.search(ctx, game, others); err != nil {
				return s, err
			}
		}
		if len(others) == 0 || s.mark() == "" {
			s.best = s.played
		}
	}
	if s.loss() <= -inaccuracyDrop { // The player saw further than the engine.
		s.best = s.played
	}
	return s, nil
}

// search finds the best of some moves, or of all. A set depth is what guarantees that no mate in
// three is missed; the nodes run out long before it.
func (e *examiner) search(ctx context.Context, game *chess.Game, among []chess.Move) (ai.Line, error) {
	// The depth that the nodes cut short may leave a move with no line, and a bound for a score.
	var completed []ai.Line
	opts := ai.Options{Depth: ai.MaxDepth, Nodes: e.nodes, Moves: among, Progress: func(r ai.Result) { completed = r.Lines }}
	found, err := e.engine(ctx, game, opts)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return ai.Line{}, err
	}
	return slices.Concat(completed, found.Lines)[0], nil
}
