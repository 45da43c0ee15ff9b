package search

import (
	"github.com/chessroom/chessroom/chess"
)

// enter returns what the table knows of the position at ply. Its bucket is seldom in the cache, so the
// network's sums are made while it comes.
func (s *Searcher) enter(ply int) entry {
	f := &s.frames[ply]
	if !f.summed && !s.limits.Classical {
		prefetch(s.table.bucket(f.pos.Key()))
		s.network.Update(&s.sums[ply], &f.pos, &s.sums[ply-1], &s.frames[ply-1].pos)
		f.summed = true
	}
	return s.table.probe(f.pos.Key())
}

// evaluate sets the evaluation of the frame at ply, and returns the uncorrected one that the table keeps.
func (s *Searcher) evaluate(ply int, known *entry) (raw int) {
	f := &s.frames[ply]
	p := &f.pos
	if p.InCheck() {
		f.eval = noScore
		return noScore
	}
	if raw = int(known.eval); raw == noScore {
		raw = s.handicap(p, s.judge(ply))
	}
	// A lead fades as the fifty-move rule nears, which makes the search look for progress.
	const fadePlies = 256
	f.eval = clampEval(raw*(fadePlies-min(100, p.HalfMoveClock()))/fadePlies + s.history.evalCorrection(p))
	return raw
}

// judge asks the network or the classical evaluation about the position at ply, which has been entered.
func (s *Searcher) judge(ply int) int {
	p := &s.frames[ply].pos
	if s.limits.Classical {
		return s.classical.Evaluate(p)
	}
	if p.ByColor(chess.White).Rest() == 0 || p.ByColor(chess.Black).Rest() == 0 {
		if value, ok := s.classical.AgainstLoneKing(p); ok {
			return value
		}
	}
	return s.network.Evaluate(&s.sums[ply], p)
}

// handicap blurs an evaluation as the limits ask.
func (s *Searcher) handicap(p *chess.Position, value int) int {
	if s.limits.Naivety > 0 {
		material := 0
		for t := chess.Pawn; t < chess.King; t++ {
			material += exchangeValues[t] * (p.Pieces(p.Turn(), t).Count() - p.Pieces(p.Turn().Other(), t).Count())
		}
		value -= (value - material) * s.limits.Naivety / 100
	}
	if n := s.limits.Noise; n > 0 {
		value += int((p.Key()^s.limits.Seed)*0x9e3779b97f4a7c15>>32%uint64(2*n+1)) - n
	}
	return value
}
