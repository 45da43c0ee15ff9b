package search

import "github.com/chessroom/chessroom/chess"

// frame is the state of one ply of the line being searched.
type frame struct {
	pos            chess.Position
	reversible     int                  // Plies back to the last capture, pawn move or null move.
	eval           int                  // noScore in check.
	pawnThreats    chess.Bitboard       // The squares that the waiting side's pawns attack.
	dangers        [8]chess.Bitboard    // By kind, the squares that a cheaper man attacks.
	checks         [8]chess.Bitboard    // By kind, the squares from which the side to move would give check.
	followUps      [2]*byPieceAndSquare // The history of answers to the last move and the one before.
	arrivedBy      chess.Move
	arrivedQuietly bool
	killer         chess.Move // The last quiet move that refuted a position at this ply.
	excluded       chess.Move // Left out, to test whether it is singular.
	cutoffs        int        // How many nodes at this ply have reached beta, since the one two plies up began.
	reducedBy      int        // The plies that the move to here lost for being late.
	doubles        int        // Double extensions on the way here.
	summed         bool       // The network's sums for this ply are those of pos.

	pvLength int
	pv       [maxPly]chess.Move
	moves    [chess.MaxMoves]chess.Move
	list     [chess.MaxMoves]ranked
}

// extendPV makes m, followed by the next frame's line, the best line from f.
func (f *frame) extendPV(m chess.Move, next *frame) {
	f.pv[0] = m
	f.pvLength = 1 + copy(f.pv[1:], next.pv[:next.pvLength])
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

// findDangers follows survey.
func (f *frame) findDangers() {
	p, them, attacked := &f.pos, f.pos.Turn().Other(), f.pawnThreats
	f.dangers[chess.Knight], f.dangers[chess.Bishop] = attacked, attacked
	for b := p.Pieces(them, chess.Knight); b != 0; b = b.Rest() {
		attacked |= chess.KnightAttacks(b.First())
	}
	for b := p.Pieces(them, chess.Bishop); b != 0; b = b.Rest() {
		attacked |= chess.BishopAttacks(b.First(), p.Occupied())
	}
	f.dangers[chess.Rook] = attacked
	for b := p.Pieces(them, chess.Rook); b != 0; b = b.Rest() {
		attacked |= chess.RookAttacks(b.First(), p.Occupied())
	}
	f.dangers[chess.Queen] = attacked
}

// escapes scores a move for taking a man out of danger, and against putting it there.
func (f *frame) escapes(m chess.Move) int {
	const bonus = 12000
	danger := f.dangers[f.pos.PieceAt(m.From()).Type()]
	return bonus * (int(danger>>m.From()&1) - int(danger>>m.To()&1))
}

// givesCheck reports whether the man that makes m will attack the king. It misses discovered checks.
func (f *frame) givesCheck(m chess.Move) bool {
	return f.checks[f.pos.PieceAt(m.From()).Type()].Has(m.To())
}

func hasPieces(p *chess.Position) bool {
	return p.ByColor(p.Turn())&^(p.ByType(chess.Pawn)|p.ByType(chess.King)) != 0
}
