package search

import (
	"context"
	"slices"
	"time"

	"github.com/chessroom/chessroom/chess"
)

// Line is a move, the play that is expected to follow, and its score.
type Line struct {
	Score int
	Moves []chess.Move
}

// Result is what a search has found. Depth is the last one that it completed.
type Result struct {
	Lines   []Line // Best first.
	Depth   int
	Nodes   int64
	Elapsed time.Duration
}

// rootMove is a move at the root, with what the search knows of it.
type rootMove struct {
	move   chess.Move
	score  int  // From the last search that gave it one.
	order  int  // The score in the current pass, or -infinity if it is only known to be worse.
	proven bool // The score is certain, and the move needs no search.
	nodes  int64

	pvLength int
	pv       [maxPly]chess.Move
}

// Search looks ever deeper until it meets a limit or ctx ends. The game must have a legal move.
func (s *Searcher) Search(ctx context.Context, game *chess.Game, limits Limits) Result {
	s.begin(ctx, game, limits)
	// The proof's positions count neither as nodes nor against their limit.
	s.limits.Nodes = 0
	s.restartCount()
	s.proveMates()
	s.limits.Nodes = limits.Nodes
	s.restartCount()
	if len(s.helpers) > 0 {
		defer s.startHelpers(ctx, game)()
	}

	lastDepth := MaxDepth
	if limits.Depth > 0 {
		lastDepth = min(limits.Depth, MaxDepth)
	}
	completed, stable := 0, 0
	for completed < lastDepth && !s.stopped {
		previous, previousScore := s.roots[0].move, s.roots[0].score
		s.deepen(completed + 1)
		if s.stopped {
			break
		}
		completed++
		if limits.Progress != nil {
			limits.Progress(s.result(completed))
		}
		if limits.Mate > 0 && s.settleMate(completed == MaxDepth) {
			break
		}
		if stable++; s.roots[0].move != previous {
			stable = 0
		}
		if s.thoughtEnough(stable, previousScore-s.roots[0].score) {
			break
		}
		s.poll()
	}
	return s.result(completed)
}

func (s *Searcher) begin(ctx context.Context, game *chess.Game, limits Limits) {
	s.hire(limits.Threads)
	// What the last search stored is of no use if its judgement was another, or was blurred on purpose.
	if (s.limits.Noise+s.limits.Naivety > 0 || s.limits.Classical != limits.Classical) && !limits.Fresh {
		s.Clear()
	}
	if limits.Fresh {
		s.forget(limits.bucketsNeeded())
	} else {
		s.table.advance()
	}
	s.setUp(ctx, game, limits)

	root := &s.frames[0]
	guess := s.judge(0) // Stands if the search is stopped at once.
	s.roots = s.roots[:0]
	moves := picker{hash: s.table.probe(root.pos.Key()).move}
	for m := moves.pick(root, &s.history); m != chess.NoMove; m = moves.pick(root, &s.history) {
		if len(limits.Moves) == 0 || slices.Contains(limits.Moves, m) {
			s.roots = append(s.roots, rootMove{move: m, score: guess, pvLength: 1, pv: [maxPly]chess.Move{m}})
		}
	}
	s.limits.Lines = max(1, min(limits.Lines, len(s.roots)))
}

// setUp prepares one thread's root frame.
func (s *Searcher) setUp(ctx context.Context, game *chess.Game, limits Limits) {
	s.limits, s.style, s.done, s.started = limits, bold, ctx.Done(), time.Now()
	if limits.Classical || limits.Mate > 0 {
		s.style = cautious
	}
	root, keys := &s.frames[0], game.Keys()
	root.pos, root.arrivedBy = *game.Position(), chess.NoMove
	root.reversible = min(root.pos.HalfMoveClock(), len(keys)-1)
	root.followUps = [2]*byPieceAndSquare{s.history.noMove(), s.history.noMove()}
	root.survey()
	s.rootKey = root.reversible
	s.keys = append(s.keys[:0], keys[len(keys)-1-root.reversible:]...)
	s.keys = append(s.keys, make([]uint64, maxPly)...)

	s.network.Refresh(&s.sums[0], &root.pos)
	root.summed = true
	known := s.enter(0)
	s.evaluate(0, &known)
}

// deepen searches every wanted line to a depth. Each leaves out the moves of those before it.
func (s *Searcher) deepen(depth int) {
	const wideDepths, widePlies = 5, 3
	s.rootDepth, s.widePlies = depth, 0
	if s.limits.Thorough && depth <= wideDepths {
		s.widePlies = widePlies
	}
	for line := 0; line < s.limits.Lines && !s.stopped; line++ {
		s.aspire(s.roots[line:], depth)
	}
	sortRoots(s.roots[:s.limits.Lines], func(r *rootMove) int { return r.score })
}

// aspire searches with a narrow window round the last score, and widens it until the score fits.
func (s *Searcher) aspire(roots []rootMove, depth int) {
	const firstDepth, firstWidth = 4, 14
	alpha, beta, width := -infinity, infinity, firstWidth
	if last := roots[0].score; depth >= firstDepth && !isMate(last) {
		width += last * last / 16384
		alpha, beta = max(-infinity, last-width), min(infinity, last+width)
	}
	for failedHigh := 0; ; width += width / 2 {
		// A move that is better than hoped needs less proof, unless the depth was asked for.
		score := s.searchRoot(roots, max(1, depth-failedHigh*oneIf(!s.limits.Thorough)), alpha, beta)
		sortRoots(roots, func(r *rootMove) int { return r.order })
		switch {
		case s.stopped:
			return
		case score <= alpha:
			alpha, beta, failedHigh = max(-infinity, score-width), (alpha+beta)/2+1, 0
		case score >= beta:
			beta, failedHigh = min(infinity, score+width), min(3, failedHigh+1)
		default:
			return
		}
	}
}

func (s *Searcher) searchRoot(roots []rootMove, depth, alpha, beta int) int {
	f, best := &s.frames[0], -infinity
	for i := range roots {
		roots[i].order = -infinity
	}
	for i := range roots {
		r, before := &roots[i], s.nodes
		next, score := s.play(0, r.move), r.score
		if !r.proven {
			reduction := 0
			if s.widePlies == 0 && depth >= 3 && i >= 3 && isQuiet(&f.pos, r.move) && !next.pos.InCheck() {
				reduction = lateMoveReduction(depth, i+1)/plyFraction - 1
			}
			score = s.searchChild(1, depth-1, reduction, alpha, beta, i == 0, false)
		}
		r.nodes += s.nodes - before
		if s.stopped {
			break
		}
		best = max(best, score)
		if score <= alpha {
			continue
		}
		r.score, r.order, alpha = score, score, score
		if !r.proven {
			r.pvLength = 1 + copy(r.pv[1:], next.pv[:next.pvLength])
		}
		if score >= beta {
			break
		}
	}
	return best
}

// sortRoots is a stable insertion sort, highest first. Few moves change places between passes.
func sortRoots(roots []rootMove, by func(*rootMove) int) {
	for i := 1; i < len(roots); i++ {
		for j := i; j > 0 && by(&roots[j]) > by(&roots[j-1]); j-- {
			roots[j], roots[j-1] = roots[j-1], roots[j]
		}
	}
}

func (s *Searcher) result(depth int) Result {
	lines := make([]Line, s.limits.Lines)
	for i := range lines {
		r := &s.roots[i]
		lines[i] = Line{Score: r.score, Moves: slices.Clone(r.pv[:r.pvLength])}
	}
	return Result{Lines: lines, Depth: depth, Nodes: s.allNodes(), Elapsed: time.Since(s.started)}
}
