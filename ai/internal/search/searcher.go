// Package search finds the best moves by alpha-beta search.
package search

import (
	"time"

	"github.com/chessroom/chessroom/ai/internal/eval"
	"github.com/chessroom/chessroom/chess"
)

// Searcher holds all the memory that searching needs. It runs one search at a time.
type Searcher struct {
	table     table
	history   history
	evaluator *eval.Evaluator
	frames    [maxPly + 1]frame

	// Of the search under way:
	limits    Limits
	done      <-chan struct{}
	started   time.Time
	stopped   bool
	nodes     int64
	nextPoll  int64
	rootDepth int
	widePlies int // Nothing is skipped or reduced this near the root.
	roots     []rootMove
	keys      []uint64 // Of the game's positions before the root, then one for each ply.
	rootKey   int      // The root's index in keys.
}

// frame is the state of one ply of the line being searched.
type frame struct {
	pos         chess.Position
	reversible  int                  // Plies back to the last capture, pawn move or null move.
	eval        int                  // noScore in check.
	pawnThreats chess.Bitboard       // The squares that the waiting side's pawns attack.
	checks      [8]chess.Bitboard    // By kind, the squares from which the side to move would give check.
	followUps   [2]*byPieceAndSquare // The history of answers to the last move and the one before.
	arrivedBy   chess.Move
	killer      chess.Move // The last quiet move that refuted a position at this ply.
	excluded    chess.Move // Left out, to test whether it is singular.
	doubles     int        // Double extensions on the way here.

	pvLength int
	pv       [maxPly]chess.Move
	moves    [chess.MaxMoves]chess.Move
	list     [chess.MaxMoves]ranked
}

// New returns a Searcher with a transposition table of so many megabytes.
func New(megabytes int) *Searcher {
	return &Searcher{table: newTable(megabytes), evaluator: eval.NewCached()}
}

// Clear forgets all earlier searches.
func (s *Searcher) Clear() { s.forget(len(s.table.memory)) }

func (s *Searcher) forget(buckets int) {
	s.table.reset(buckets)
	s.history = history{}
	for i := range s.frames {
		s.frames[i].killer = chess.NoMove
	}
}

// play sets up the frame after ply with the position that m leads to.
func (s *Searcher) play(ply int, m chess.Move) *frame {
	f, next := &s.frames[ply], &s.frames[ply+1]
	next.pos = f.pos
	next.pos.Apply(m)
	next.arrivedBy, next.doubles, next.pvLength = m, f.doubles, 0
	if m == chess.NullMove {
		next.reversible = 0
		next.followUps = [2]*byPieceAndSquare{s.history.noMove(), f.followUps[0]}
	} else {
		next.reversible = min(f.reversible+1, next.pos.HalfMoveClock())
		next.followUps = [2]*byPieceAndSquare{&s.history.followUp[pieceSquare(&f.pos, m)], f.followUps[0]}
	}
	s.keys[s.rootKey+ply+1] = next.pos.Key()
	s.nodes++
	if s.nodes >= s.nextPoll {
		s.poll()
	}
	return next
}

// extendPV makes m, followed by the next frame's line, the best line from f.
func (f *frame) extendPV(m chess.Move, next *frame) {
	f.pv[0] = m
	f.pvLength = 1 + copy(f.pv[1:], next.pv[:next.pvLength])
}

// isDraw reports a draw by rule. One repetition of a position after the root is enough, since
// whoever chose it could choose it again; a position from the game must have been there twice.
func (s *Searcher) isDraw(ply int) bool {
	f := &s.frames[ply]
	p := &f.pos
	if p.HalfMoveClock() >= 100 {
		return !p.InCheck() || len(p.AppendLegalMoves(f.moves[:0])) > 0
	}
	seen := false
	for back := 4; back <= f.reversible; back += 2 {
		if s.keys[s.rootKey+ply-back] == p.Key() {
			if seen || back < ply {
				return true
			}
			seen = true
		}
	}
	return p.ByType(chess.Pawn) == 0 && !p.CanMate(chess.White) && !p.CanMate(chess.Black)
}

// evaluate sets the frame's evaluation, and returns the uncorrected one that the table keeps.
func (s *Searcher) evaluate(f *frame, known *entry) (raw int) {
	p := &f.pos
	if p.InCheck() {
		f.eval = noScore
		return noScore
	}
	if raw = int(known.eval); raw == noScore {
		raw = s.handicap(p, s.evaluator.Evaluate(p))
	}
	// A lead fades as the fifty-move rule nears, which makes the search look for progress.
	const fadePlies = 256
	f.eval = clampEval(raw*(fadePlies-min(100, p.HalfMoveClock()))/fadePlies + s.history.evalCorrection(p))
	return raw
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

// survey notes what is needed to order and judge quiet moves.
func (f *frame) survey() {
	const fileA, fileH = 0x0101010101010101, 0x8080808080808080
	p, them := &f.pos, f.pos.Turn().Other()
	ahead := p.Pieces(them, chess.Pawn).Forward(them)
	f.pawnThreats = (ahead&^fileA)>>1 | (ahead&^fileH)<<1

	king := p.King(them)
	diagonals, straights := chess.BishopAttacks(king, p.Occupied()), chess.RookAttacks(king, p.Occupied())
	f.checks[chess.Pawn], f.checks[chess.Knight] = chess.PawnAttacks(them, king), chess.KnightAttacks(king)
	f.checks[chess.Bishop], f.checks[chess.Rook], f.checks[chess.Queen] = diagonals, straights, diagonals|straights
}

// givesCheck reports whether the man that makes m will attack the king. It misses discovered checks.
func (f *frame) givesCheck(m chess.Move) bool {
	return f.checks[f.pos.PieceAt(m.From()).Type()].Has(m.To())
}

func hasPieces(p *chess.Position) bool {
	return p.ByColor(p.Turn())&^(p.ByType(chess.Pawn)|p.ByType(chess.King)) != 0
}
