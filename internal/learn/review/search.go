package review

import (
	"context"
	"errors"
	"slices"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/searchpool"
)

const hashMB = 16

// builtIn returns an engine for one review alone. Each search gains from those before it, and nothing
// else can change its answers.
func builtIn(pause func()) searchpool.Search {
	engine, noShortMate := ai.New(hashMB), map[uint64]bool{}
	return func(ctx context.Context, game *chess.Game, opts ai.Options) (ai.Result, error) {
		// A set depth proves short mates, but spends too many nodes near the root to be used for more.
		if key := game.Position().Key(); !noShortMate[key] {
			proof, err := engine.Search(ctx, game, ai.Options{Depth: 2*shortMate - 1, Nodes: 1, Moves: opts.Moves, Keep: true, Pause: pause})
			if err != nil || isShort(proof.Lines[0].Score.Mate) {
				return proof, err
			}
			noShortMate[key] = len(opts.Moves) == 0
		}
		opts.Depth, opts.Pause = 0, pause
		return engine.Search(ctx, game, opts)
	}
}

// searcher counts the nodes of an engine's searches.
type searcher struct {
	engine searchpool.Search
	spent  int64
	begins func() // is called before each
}

// outlook is a view, with how far its winning chances swung over the search's last depths.
type outlook struct {
	view
	swing float64
}

// outcome looks at a position in which the game may be over.
func (s *searcher) outcome(ctx context.Context, game *chess.Game, nodes int64) (outlook, error) {
	if ending := game.Ending(); ending != chess.Ongoing {
		return outlook{view: view{ending: ending}}, nil
	}
	return s.best(ctx, game, game.Position().LegalMoves(), nodes)
}

// after gives all the nodes to one move.
func (s *searcher) after(ctx context.Context, game *chess.Game, m chess.Move, nodes int64) (outlook, error) {
	game.Play(m)
	defer game.Undo()
	reply, err := s.outcome(ctx, game, nodes)
	return outlook{view{Line: reply.precededBy(m)}, reply.swing}, err
}

var errDeepEnough = errors.New("the search is deep enough")

// best finds the best of some moves, with about so many nodes. It lets a depth finish, since one that
// takes long is about to change the score.
func (s *searcher) best(ctx context.Context, game *chess.Game, among []chess.Move, nodes int64) (outlook, error) {
	if len(among) == 1 { // Many programs would play it without a search, and so without a score.
		return s.after(ctx, game, among[0], nodes)
	}
	s.begins()
	searching, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var depths []ai.Line // One that is cut short may leave a move with no line, and a bound for a score.
	opts := ai.Options{Depth: ai.MaxDepth, Nodes: 2 * nodes, Progress: func(r ai.Result) {
		if depths = append(depths, r.Lines[0]); 4*r.Nodes >= 3*nodes || r.Depth >= ai.MaxDepth {
			stop(errDeepEnough)
		}
	}}
	if len(among) < len(game.Position().LegalMoves()) {
		opts.Moves = among
	}
	found, err := s.engine(searching, game, opts)
	switch {
	case ctx.Err() != nil:
		return outlook{}, ctx.Err()
	case err != nil && !errors.Is(err, errDeepEnough):
		return outlook{}, err
	case len(depths) == 0:
		depths = found.Lines
	}
	s.spent += max(found.Nodes, nodes/4) // A search has other costs, and a program may not count.
	return outlook{view{Line: depths[len(depths)-1]}, swingOf(depths)}, nil
}

func swingOf(depths []ai.Line) float64 {
	const lastDepths = 4
	var chances []float64
	for _, line := range depths[max(0, len(depths)-lastDepths):] {
		chances = append(chances, analysis.WinPercent(line.Score))
	}
	return slices.Max(chances) - slices.Min(chances)
}
