package search

import (
	"math"

	"github.com/chessroom/chessroom/chess"
)

// These are the same in every style. Margins are in centipawns, and depths in plies.
const (
	reverseFutilityDepth = 8
	nullMoveDepth        = 3
	futilityDepth        = 7

	noisyFutilityDepth  = 5
	noisyFutilityBase   = 120
	noisyFutilityPerPly = 100

	razorDepth  = 3
	razorPerPly = 200

	probCutDepth     = 5
	probCutReduction = 4
	probCutMargin    = 130

	badHistoryDepth  = 4
	badHistoryPerPly = -4000

	singularDepth  = 6
	singularPerPly = 1
	doubleMargin   = 20
	mostDoubles    = 5

	historyPerPly = 10000 // The history score that is worth one ply of reduction.
)

// judgeArrival learns from what the last move did to the evaluation, and corrects its reduction in hindsight.
func (s *Searcher) judgeArrival(n *node, parent *frame) {
	const deepReduction, harmless, harmful = 3, -10, -70
	gain := -n.eval - parent.eval
	if n.arrivedQuietly {
		s.history.rewardEvalGain(parent, n.arrivedBy, gain)
	}
	switch {
	case n.reducedBy >= deepReduction && gain >= harmless:
		n.depth++
	case n.reducedBy > 0 && n.depth > 1 && gain < harmful:
		n.depth--
	}
}

// pruneNode tries to settle a node without searching its moves. It is not for positions in check,
// where the evaluation means little.
func (s *Searcher) pruneNode(n *node) (score int, pruned bool) {
	if isMate(n.beta) {
		return 0, false
	}
	estimate := n.eval
	if !isMate(n.knownScore) && n.known.proves(n.knownScore, estimate) {
		estimate = n.knownScore
	}

	// Reverse futility: this close to the horizon, a lead this large is rarely lost.
	margin := n.reverseFutilityBase + n.reverseFutilityPerPly*(n.depth-oneIf(n.improving)) + n.reverseFutilityPerPlySquared*n.depth*n.depth
	if n.depth <= reverseFutilityDepth && estimate-margin >= n.beta {
		return (estimate + n.beta) / 2, true
	}

	// Razoring: this far behind, only a capture or a check can help.
	if n.refined && n.depth <= razorDepth && estimate+razorPerPly*n.depth <= n.alpha {
		if score := s.quiesce(n.ply, n.alpha, n.beta, true); score <= n.alpha {
			return score, true
		}
	}

	// Null move: if passing keeps the lead, a real move will. Not with pawns alone, where having
	// to move is often what loses.
	if n.depth >= nullMoveDepth && estimate >= n.beta && n.arrivedBy != chess.NullMove && hasPieces(&n.pos) {
		reduction := n.nullMoveReduction + n.depth/n.nullMoveDepthShare + min(3, (estimate-n.beta)/n.nullMoveLeadPerPly)
		s.play(n.ply, chess.NullMove)
		if score := -s.search(n.ply+1, n.depth-reduction, -n.beta, -n.alpha, !n.expectCut); score >= n.beta {
			if isMate(score) {
				return n.beta, true // A mate that needs a pass is not proven.
			}
			return score, true
		}
	}
	if n.refined && n.depth >= probCutDepth {
		return s.probCut(n)
	}
	return 0, false
}

// probCut looks for a capture that beats beta by so much, in a shallow search, that a deep one would agree.
func (s *Searcher) probCut(n *node) (score int, pruned bool) {
	bar, depth := n.beta+probCutMargin, n.depth-probCutReduction
	if int(n.known.depth) > depth && n.knownScore < bar {
		return 0, false
	}
	moves := picker{skipLosing: true, skipQuiet: true}
	for m := moves.pick(n.frame, &s.history); m != chess.NoMove && !s.stopped; m = moves.pick(n.frame, &s.history) {
		if !ExchangeWins(&n.pos, m, bar-n.eval) {
			continue
		}
		s.play(n.ply, m)
		if score = -s.quiesce(n.ply+1, -bar, 1-bar, false); score >= bar {
			score = -s.search(n.ply+1, depth, -bar, 1-bar, !n.expectCut)
		}
		if score >= bar && !s.stopped {
			s.table.store(n.pos.Key(), m, score, int(n.known.eval), depth+1, n.ply, atLeast, n.everPV)
			return score, true
		}
	}
	return 0, false
}

// candidate is a move about to be searched.
type candidate struct {
	move    chess.Move
	number  int // In the node's order, from 1.
	history int
	quiet   bool
	// Known once it has been played:
	checks        bool
	refutedBefore int // How many moves like it the opponent has just refuted.
}

// pruneMove reports whether a move is too unlikely to search. It may tell the picker that the
// remaining quiet moves are, too.
func (n *node) pruneMove(c *candidate, moves *picker) bool {
	// Combinations are made of checks, so only the most wasteful of them are skipped.
	if n.givesCheck(c.move) {
		return !ExchangeWins(&n.pos, c.move, n.checkLossPerPly*n.depth)
	}
	if !c.quiet {
		if n.refined && n.depth <= noisyFutilityDepth && !n.pos.InCheck() {
			hope := n.eval + gain(&n.pos, c.move) + c.history/noisyTalliesPerCentipawn
			if hope+noisyFutilityBase+noisyFutilityPerPly*n.depth <= n.alpha {
				return true
			}
		}
		return moves.stage == losingNoisy && !ExchangeWins(&n.pos, c.move, n.noisyLossPerPly*n.depth)
	}
	// Late moves: the ordering is good enough that the best is seldom this far down.
	if c.number >= (n.lateMoveBase+n.depth*n.depth)/(2-oneIf(n.improving || n.pv)) {
		moves.keepOnlyChecks(n.frame)
	}
	depth := max(0, n.depth-lateMoveReduction(n.depth, c.number)/plyFraction+c.history/historyPerPly)
	// Futility: no quiet move makes up this much.
	if depth <= futilityDepth && !n.pos.InCheck() && n.eval+n.futilityBase+n.futilityPerPly*depth <= n.alpha {
		if moves.stage == quietMoves {
			moves.keepOnlyChecks(n.frame)
		}
		return true
	}
	if n.depth <= badHistoryDepth && c.history < badHistoryPerPly*n.depth {
		return true
	}
	return !ExchangeWins(&n.pos, c.move, n.quietLossPerPlySquared*depth*depth)
}

// reduction returns the plies by which a late move is searched less deeply at first.
func (n *node) reduction(c *candidate) int {
	if !n.selective || n.depth < 3 || c.number <= 1+oneIf(n.pv) {
		return 0
	}
	r := lateMoveReduction(n.depth, c.number) - c.history*plyFraction/historyPerPly
	r += plyFraction * (oneIf(n.expectCut) - oneIf(n.everPV) - oneIf(c.checks) - oneIf(!c.quiet))
	r += plyFraction / 2 * (oneIf(!n.improving) - oneIf(c.move == n.killer))
	if c.quiet && n.known.move != chess.NoMove && !isQuiet(&n.pos, n.known.move) {
		r += plyFraction / 2 // The best move was a capture.
	}
	r += plyFraction * oneIf(n.refined && c.refutedBefore > 2)
	return r * n.reductionSixths / 6 / plyFraction
}

// Reductions add up in fractions of a ply.
const plyFraction = 64

var lateMoveReductions = func() (table [64][64]int16) {
	for depth := 1; depth < 64; depth++ {
		for number := 1; number < 64; number++ {
			table[depth][number] = int16(plyFraction * (0.8 + math.Log(float64(depth))*math.Log(float64(number))/2.4))
		}
	}
	return table
}()

func lateMoveReduction(depth, number int) int {
	return int(lateMoveReductions[min(depth, 63)&63][min(number, 63)&63])
}

// maybeSingular reports whether the stored move is known well enough to ask if it is the only good one.
func (n *node) maybeSingular(rootDepth int) bool {
	return n.depth >= singularDepth && n.ply < 2*rootDepth && int(n.known.depth) >= n.depth-3 &&
		n.known.bound()&atLeast != 0 && !isMate(n.knownScore)
}

// testSingular searches the node, shallowly, without its stored move. If all else is clearly worse,
// that move deserves more depth. If another move also reaches beta, the node is refuted twice over.
func (s *Searcher) testSingular(n *node) (extension int, refuted bool) {
	bar := n.knownScore - singularPerPly*n.depth
	n.excluded = n.known.move
	score := s.search(n.ply, (n.depth-1)/2, bar-1, bar, n.expectCut)
	n.excluded = chess.NoMove
	switch {
	case score < bar-doubleMargin && !n.pv && n.doubles < mostDoubles:
		return 2, false
	case score < bar:
		return 1, false
	case bar >= n.beta && !n.pv:
		return 0, true
	case n.knownScore >= n.beta || n.expectCut:
		return -1 - oneIf(n.refined && !n.pv), false
	}
	return 0, false
}
