package search

import "github.com/chessroom/chessroom/chess"

// quiesce plays out captures, promotions and escapes from check, so that no position is judged in
// the middle of an exchange. On its first ply it also tries checks that lose nothing.
func (s *Searcher) quiesce(ply, alpha, beta int, withChecks bool) int {
	f := &s.frames[ply]
	p, pv := &f.pos, beta-alpha > 1
	if s.isDraw(ply) {
		return draw
	}
	known := s.enter(ply)
	if ply >= maxPly-1 {
		return s.judge(ply)
	}
	knownScore := known.scoreAt(ply)
	if !pv && known.proves(knownScore, beta) {
		return knownScore
	}

	raw, inCheck := s.evaluate(ply, &known), p.InCheck()
	best := ply - mate
	moves := picker{hash: known.move}
	if !inCheck {
		// The side to move need not capture.
		if best = f.eval; !isMate(knownScore) && known.proves(knownScore, best) {
			best = knownScore
		}
		if best >= beta {
			if known.eval == noScore {
				s.table.store(p.Key(), chess.NoMove, best, raw, 0, ply, atLeast, false)
			}
			if s.refined && !isMate(best) && !isMate(beta) {
				return (best + beta) / 2 // No move has borne the whole lead out.
			}
			return best
		}
		alpha = max(alpha, best)
		moves.skipLosing, moves.onlyChecks, moves.skipQuiet = true, true, !withChecks
		if isQuiet(p, known.move) {
			moves.hash = chess.NoMove
		}
	}

	if !moves.skipQuiet {
		f.survey()
	}

	const promisingMoves = 2 // After these, only a recapture or a promotion is likely to matter.
	bestMove, tried := chess.NoMove, 0
	for m := moves.pick(f, &s.history); m != chess.NoMove; m = moves.pick(f, &s.history) {
		// Delta pruning: even a generous margin would not make this capture enough.
		switch hope := f.eval + s.deltaMargin; {
		case inCheck:
		case isQuiet(p, m):
			if !ExchangeWins(p, m, 0) {
				continue
			}
		case s.refined && tried >= promisingMoves && m.To() != f.arrivedBy.To() && m.Promotion() == chess.NoPieceType:
			continue
		case hope <= alpha && m.To() != f.arrivedBy.To() && !ExchangeWins(p, m, max(1, (alpha-hope)*2/3)):
			best = max(best, hope)
			continue
		}
		tried++
		next := s.play(ply, m)
		score := -s.quiesce(ply+1, -beta, -alpha, false)
		if s.stopped {
			return draw
		}
		if best = max(best, score); score > alpha {
			alpha, bestMove = score, m
			if score >= beta {
				break
			}
			f.extendPV(m, next)
		}
		// One way out of check shows that it is not mate; the quiet ones are all much alike.
		moves.skipQuiet = moves.skipQuiet || inCheck && best > -mateBound
	}

	kind := atMost
	if best >= beta {
		kind = atLeast
	}
	s.table.store(p.Key(), bestMove, best, raw, 0, ply, kind, known.flags&wasPV != 0)
	return best
}
