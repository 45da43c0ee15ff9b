package review

import (
	"context"
	"slices"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/searchpool"
)

// Searches are bounded by nodes, so that a game gets the same review on any machine.
const (
	nodesPerPosition = 90_000  // on average
	attemptNodes     = 600_000 // at most, so that a move in doubt gets as deep a look as in a review
	// A game that is longer than this shares the same nodes among its positions.
	longGame = 300 // plies

	// Every position has a first look. Each further one has so many times the nodes of the last.
	firstLookNodes = 20_000
	lookGrowth     = 3
	confirmingLook = 2 // Every mark has had it.
	maxLooks       = 4
)

// examiner finds the verdicts on some moves. It has a first look at every position, confirms each mark
// by deeper ones, and spends the nodes that are left where a verdict is most in doubt.
type examiner struct {
	searcher
	game     *chess.Game // is moved back and forth
	first    int         // the ply of the first move to judge
	moves    []chess.Move
	findings []finding // before each move, and after the last

	budget, firstLook int64 // nodes
}

// finding is what is known of a position.
type finding struct {
	outlook
	position  chess.Position
	looks     int
	vouched   bool     // its best move has had a search of its own
	suspected []string // see step
}

func newExaminer(engine searchpool.Search, game *chess.Game, first int, progress func(Progress)) *examiner {
	moves := slices.Clone(game.Moves()[first:])
	positions, stretch := int64(len(moves)+1), int64(max(longGame, len(moves)))
	e := &examiner{
		game: game.Clone(), first: first, moves: moves, findings: make([]finding, positions),
		budget: positions * nodesPerPosition * longGame / stretch, firstLook: firstLookNodes * longGame / stretch,
	}
	e.searcher = searcher{engine: engine, begins: func() {
		progress(Progress{Done: int(max(1, min(positions-1, positions*e.spent/e.budget))), Total: int(positions)})
	}}
	return e
}

func (e *examiner) examine(ctx context.Context) error {
	// From the end, so that each search knows what the game went on to show.
	for i := len(e.moves); i >= 0; i-- {
		if err := e.look(ctx, i, 1); err != nil {
			return err
		}
	}
	for {
		if err := e.confirmMarks(ctx); err != nil {
			return err
		}
		i, ok := e.mostDoubtful()
		if !ok {
			return nil
		}
		if err := e.deepen(ctx, i); err != nil {
			return err
		}
	}
}

// confirmMarks returns once every mark rests on a second look, and its better move on a search of its own.
func (e *examiner) confirmMarks(ctx context.Context) (err error) {
	for i := len(e.moves) - 1; i >= 0 && err == nil; i-- {
		switch s := e.step(i); {
		case s.mark() == "":
		case e.looksAt(i) < confirmingLook:
			err = e.deepen(ctx, i)
			i = min(i+2, len(e.moves)) // The next move's verdict may have changed too.
		case !e.findings[i].vouched || s.best.PV[0] == e.moves[i]:
			err = e.advise(ctx, i)
		}
	}
	return err
}

func (e *examiner) step(i int) step {
	before, after := &e.findings[i], e.findings[i+1].view
	return step{position: before.position, best: before.Line, played: after.precededBy(e.moves[i]), after: after, suspected: before.suspected}
}

// looksAt is how many looks a move's verdict rests on.
func (e *examiner) looksAt(i int) int { return min(e.findings[i].looks, e.findings[i+1].looks) }

func (e *examiner) nodesFor(look int) int64 {
	nodes := e.firstLook
	for range look - 1 {
		nodes *= lookGrowth
	}
	return nodes
}

// at returns the game as it stood before a move.
func (e *examiner) at(i int) *chess.Game {
	for len(e.game.Moves()) > e.first+i {
		e.game.Undo()
	}
	for _, m := range e.moves[len(e.game.Moves())-e.first : i] {
		e.game.Play(m)
	}
	return e.game
}

func (e *examiner) deepen(ctx context.Context, i int) error {
	look := e.looksAt(i) + 1
	if err := e.look(ctx, i+1, look); err != nil {
		return err
	}
	return e.look(ctx, i, look)
}

// look searches a position, unless it has had so many looks.
func (e *examiner) look(ctx context.Context, i, look int) (err error) {
	f, game := &e.findings[i], e.at(i)
	if f.looks >= look {
		return nil
	}
	if f.looks > 0 {
		e.noteReasons(i)
	}
	f.position, f.looks, f.vouched = *game.Position(), look, false
	if i == len(e.moves) || game.Ending() == chess.Stalemate { // An imported game may go on from there with a pass.
		f.outlook, err = e.outcome(ctx, game, e.nodesFor(look))
		return err
	}
	if f.outlook, err = e.best(ctx, game, f.position.LegalMoves(), e.nodesFor(look)); err != nil {
		return err
	}
	if s := e.step(i); !s.isPass() && s.loss() <= -inaccuracyDrop && e.findings[i+1].looks >= look {
		f.Line = s.played // The player saw further than the engine.
	}
	return nil
}

// noteReasons keeps the reasons that hang on a position, before a search replaces its line.
func (e *examiner) noteReasons(position int) {
	for i := max(0, position-1); i <= min(position, len(e.moves)-1); i++ {
		if s := e.step(i); s.reason() != nil {
			e.findings[i].suspected = append(e.findings[i].suspected, s.reason().Text)
		}
	}
}
