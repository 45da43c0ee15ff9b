// Package ai is a chess engine: a search with eight levels of strength, a neural evaluation, a classical
// one that can explain itself, and an opening book with names.
package ai

import (
	"context"
	"time"

	"github.com/chessroom/chessroom/ai/internal/book"
	"github.com/chessroom/chessroom/ai/internal/search"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

// ErrGameOver is returned for a position with no legal move.
var ErrGameOver = words.Error("engine.gameOver", "the game is over: there is no legal move")

// Engine searches positions. It is not safe for concurrent use, but it may serve unrelated games in
// turn. A search with a Depth, or at a Level below MaxLevel, neither gains from earlier searches nor
// varies with them.
type Engine struct{ searcher *search.Searcher }

// New returns an engine with a transposition table of hashMB megabytes, at least one, and on 32 bits at
// most 1024. It needs about 3 MB besides, and as much for each further thread.
func New(hashMB int) *Engine { return &Engine{search.New(max(1, hashMB))} }

// Clear forgets all earlier searches.
func (e *Engine) Clear() { e.searcher.Clear() }

// Score is the value of a line for the side to move.
type Score struct {
	CP   int // Centipawns; 0 if Mate is set.
	Mate int // Moves until mate: negative if the side to move is mated, and 0 if none is in sight.
}

// Line is a move with its score. PV holds the move and the play that is expected to follow.
type Line struct {
	Score Score
	PV    []chess.Move
}

// Result is what a search found.
type Result struct {
	Move     chess.Move
	Lines    []Line // Best first; the first starts with Move.
	Depth    int    // The last depth completed, in plies.
	Nodes    int64
	Elapsed  time.Duration
	FromBook bool // Then the score comes from a brief look at the book's move alone.
}

// Search chooses a move in the game's current position, even one that is drawn by rule. It stops
// at the first limit in opts that it meets, or when ctx ends; neither is an error, and the move is
// then the best so far. The game must not change until Search returns.
func (e *Engine) Search(ctx context.Context, game *chess.Game, opts Options) (Result, error) {
	p := game.Position()
	if end := game.Ending(); end == chess.Checkmate || end == chess.Stalemate {
		return Result{}, ErrGameOver
	}
	if err := opts.check(p); err != nil {
		return Result{}, err
	}
	limits, lv := opts.limits(game), &levels[opts.Level]

	if opts.Book && len(opts.Moves) == 0 && (!lv.errs() || p.FullMove() <= lastBeginnersBookMove) {
		if m := book.Choose(p, limits.Seed); m != chess.NoMove {
			const glanceDepth = 4
			limits.Moves, limits.Depth, limits.Fresh = []chess.Move{m}, tighter(limits.Depth, glanceDepth), true
			result := newResult(e.searcher.Search(ctx, game, limits))
			result.FromBook = true
			return result, nil
		}
	}
	if !lv.errs() {
		return newResult(e.searcher.Search(ctx, game, limits)), nil
	}

	limits.Lines, limits.Progress = chess.MaxMoves, nil
	found := e.searcher.Search(ctx, game, limits)
	found.Lines = []search.Line{lv.choose(p, found.Lines, limits.Seed)}
	result := newResult(found)
	if opts.Progress != nil {
		opts.Progress(result)
	}
	return result, nil
}

func newResult(found search.Result) Result {
	lines := make([]Line, len(found.Lines))
	for i, line := range found.Lines {
		lines[i] = Line{Score{Mate: search.MateIn(line.Score)}, line.Moves}
		if lines[i].Score.Mate == 0 {
			lines[i].Score.CP = line.Score
		}
	}
	return Result{Move: lines[0].PV[0], Lines: lines, Depth: found.Depth, Nodes: found.Nodes, Elapsed: found.Elapsed}
}
