package search

import "github.com/chessroom/chessroom/chess"

// node is what the steps of searching one position share.
type node struct {
	*frame
	*style
	ply, depth  int
	alpha, beta int
	known       entry
	knownScore  int

	pv        bool // The window is open: the exact score is wanted.
	everPV    bool // Now or in an earlier search.
	expectCut bool // Some move will probably reach beta.
	improving bool // The evaluation is higher than on this side's last turn.
	selective bool // Moves may be skipped or reduced.
}

// search returns the score of the position at ply. A score outside the window is only a bound.
func (s *Searcher) search(ply, depth, alpha, beta int, expectCut bool) int {
	if depth <= 0 || ply >= maxPly-1 {
		return s.quiesce(ply, alpha, beta, s.favorsChecks)
	}
	if s.isDraw(ply) {
		return draw
	}
	n := node{frame: &s.frames[ply], style: &s.style, ply: ply, depth: depth, pv: beta-alpha > 1, expectCut: expectCut, selective: ply >= s.widePlies}

	// Mate distance: no line from here can beat a shorter mate that is already known.
	n.alpha, n.beta = max(alpha, ply-mate), min(beta, mate-ply-1)
	if n.alpha >= n.beta {
		return n.alpha
	}

	n.known = s.enter(ply)
	n.knownScore, n.everPV = n.known.scoreAt(ply), n.pv || n.known.flags&wasPV != 0
	// The key leaves out the half-move clock, so near the fifty-move rule a stored score may be wrong.
	const trustedClock = 90
	if !n.pv && n.excluded == chess.NoMove && int(n.known.depth) >= depth &&
		n.known.proves(n.knownScore, n.beta) && n.pos.HalfMoveClock() < trustedClock {
		return n.knownScore
	}

	raw := s.evaluate(ply, &n.known)
	n.improving = s.isImproving(ply)
	s.frames[ply+1].killer, s.frames[ply+2].cutoffs = chess.NoMove, 0
	parent, looksBack := &s.frames[ply-1], n.refined && n.excluded == chess.NoMove
	if looksBack && n.eval != noScore && parent.eval != noScore {
		s.judgeArrival(&n, parent)
	}
	if !n.pv && !n.pos.InCheck() && n.excluded == chess.NoMove && n.selective {
		if score, pruned := s.pruneNode(&n); pruned {
			return score
		}
	}
	// With no stored move the ordering is poor; a shallower search finds one for next time.
	const guessDepth = 4
	if depth >= guessDepth && n.known.move == chess.NoMove && (n.pv || expectCut) && n.selective {
		n.depth--
	}

	best, bestMove := s.searchMoves(&n)
	if !s.stopped && n.excluded == chess.NoMove {
		if looksBack && n.arrivedQuietly && bestMove == chess.NoMove && best <= n.alpha && (n.pv || expectCut) {
			s.history.rewardSurprise(parent, n.arrivedBy, depth)
		}
		s.remember(&n, best, bestMove, raw)
	}
	return best
}

func (s *Searcher) isImproving(ply int) bool {
	now := s.frames[ply].eval
	for back := 2; back <= min(4, ply); back += 2 {
		if then := s.frames[ply-back].eval; then != noScore {
			return now > then
		}
	}
	return now != noScore
}

// searchMoves returns the node's score, and the move that raised alpha if one did.
func (s *Searcher) searchMoves(n *node) (best int, bestMove chess.Move) {
	var tried [32]chess.Move
	triedCount, count := 0, 0
	best = -infinity
	n.survey()
	moves := picker{hash: n.known.move, refined: n.refined}
	for m := moves.pick(n.frame, &s.history); m != chess.NoMove; m = moves.pick(n.frame, &s.history) {
		if m == n.excluded {
			continue
		}
		count++
		c := candidate{move: m, number: count, quiet: isQuiet(&n.pos, m)}
		if c.quiet {
			c.history = s.history.quietScore(n.frame, m)
		} else {
			c.history = int(*s.history.noisyTally(&n.pos, m))
		}
		if n.selective && best > -mateBound && hasPieces(&n.pos) && n.pruneMove(&c, &moves) {
			continue
		}

		extension := 0
		if m == n.known.move && n.maybeSingular(s.rootDepth) {
			var refuted bool
			if extension, refuted = s.testSingular(n); refuted {
				return n.beta, chess.NoMove
			}
		}
		next := s.play(n.ply, m)
		c.checks, c.refutedBefore = next.pos.InCheck(), next.cutoffs
		next.doubles += oneIf(extension > 1)
		if s.favorsChecks && c.checks && extension == 0 && n.ply < 2*s.rootDepth && ExchangeWins(&n.pos, m, 0) {
			extension = 1
		}
		score := s.searchChild(n.ply+1, n.depth-1+extension, n.reduction(&c), n.alpha, n.beta, count == 1, n.expectCut)
		if s.stopped {
			return draw, chess.NoMove
		}

		if best = max(best, score); score > n.alpha {
			bestMove = m
			if n.pv {
				n.extendPV(m, next)
			}
			if score >= n.beta {
				const clearMargin = 50
				s.history.rewardCutoff(n.frame, m, tried[:triedCount], n.depth+oneIf(n.refined && score > n.beta+clearMargin))
				n.cutoffs++
				break
			}
			n.alpha = score
		} else if triedCount < len(tried) {
			tried[triedCount] = m
			triedCount++
		}
	}

	switch {
	case count > 0:
		return best, bestMove
	case n.excluded != chess.NoMove:
		return n.alpha, chess.NoMove
	case n.pos.InCheck():
		return n.ply - mate, chess.NoMove
	}
	return draw, chess.NoMove
}

// searchChild is principal-variation search. It returns the score, for the side that moved, of the
// move that led to ply. Only a first move gets the whole window at once: the others must show,
// first at reduced depth and then at full depth, that they beat alpha.
func (s *Searcher) searchChild(ply, depth, reduction, alpha, beta int, first, parentExpectsCut bool) int {
	pv := beta-alpha > 1
	if first {
		return -s.search(ply, depth, -beta, -alpha, !pv && !parentExpectsCut)
	}
	if reduced := max(1, depth-reduction); reduced < depth {
		s.frames[ply].reducedBy = depth - reduced
		score := -s.search(ply, reduced, -alpha-1, -alpha, true)
		s.frames[ply].reducedBy = 0
		if score <= alpha {
			return score
		}
		// A move that did far better than its place in the order promised is worth another ply.
		const surprise, surprisePerPly = 30, 2
		depth += oneIf(s.refined && ply > 1 && score > alpha+surprise+surprisePerPly*depth)
	}
	score := -s.search(ply, depth, -alpha-1, -alpha, !parentExpectsCut)
	if pv && score > alpha {
		return -s.search(ply, depth, -beta, -alpha, false)
	}
	return score
}

// remember stores a node's outcome, and learns from how far off its evaluation was.
func (s *Searcher) remember(n *node, best int, bestMove chess.Move, raw int) {
	kind := exact
	switch {
	case best >= n.beta:
		kind = atLeast
	case bestMove == chess.NoMove:
		kind = atMost
	}
	s.table.store(n.pos.Key(), bestMove, best, raw, n.depth, n.ply, kind, n.everPV)

	surprised := best > n.eval && kind != atMost || best < n.eval && kind != atLeast
	if surprised && !n.pos.InCheck() && !isMate(best) && (bestMove == chess.NoMove || isQuiet(&n.pos, bestMove)) {
		s.history.learnEvalError(&n.pos, best-n.eval, n.depth)
	}
}
