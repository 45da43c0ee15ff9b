package eval

import "github.com/chessroom/chessroom/chess"

// FullScale is the scale that leaves a lead as it is.
const FullScale = 128

// endingKind returns the weight that says how much of the strong side's lead counts.
func (e *Evaluator) endingKind(strong, weak *side) int {
	p, pawns := e.pos, strong.pawns.Count()
	allPawns, bishops := strong.pawns|weak.pawns, p.ByType(chess.Bishop)
	pieces := e.occupied &^ allPawns &^ p.ByType(chess.King)
	switch {
	case pawns == 0 && !e.canForceMate(strong), e.rookPawnIsHeld(strong, weak, pieces):
		return scaleCannotWin
	case pawns == 0 && e.pieceUnits(strong)-e.pieceUnits(weak) <= 3:
		return scaleSlightEdge
	case pieces == 0:
		return scalePawnEnding
	case bishops.Count() == 2 && (bishops&strong.men).Count() == 1 && (bishops&darkSquares).Count() == 1:
		if pieces == bishops {
			return scaleOppositePure + pawns
		}
		return scaleOppositeMixed + pawns
	case pieces == p.ByType(chess.Rook) && (pieces&strong.men).Count() == 1 && pieces.Count() == 2:
		return scaleRooks + pawns
	case allPawns&queenside == 0 || allPawns&^queenside == 0:
		return scaleOneWing + pawns
	}
	return scaleUsual + pawns
}

// pieceUnits counts a side's pieces in pawns, as players do.
func (e *Evaluator) pieceUnits(s *side) int {
	count := func(t chess.PieceType) int { return (s.men & e.pos.ByType(t)).Count() }
	return 3*(count(chess.Knight)+count(chess.Bishop)) + 5*count(chess.Rook) + 9*count(chess.Queen)
}

// canForceMate reports whether a side's pieces alone can mate a lone king.
func (e *Evaluator) canForceMate(s *side) bool {
	knights, bishops := s.men&e.pos.ByType(chess.Knight), s.men&e.pos.ByType(chess.Bishop)
	return s.men&(e.pos.ByType(chess.Rook)|e.pos.ByType(chess.Queen)) != 0 ||
		bishops&darkSquares != 0 && bishops&^darkSquares != 0 ||
		bishops != 0 && knights != 0 || knights.Count() > 2
}

func (e *Evaluator) isMating(strong, weak *side) bool {
	return weak.men.Rest() == 0 && e.canForceMate(strong)
}

// rookPawnIsHeld reports whether the strong side has only pawns on one edge file, and no piece that
// could drive the other king from their corner.
func (e *Evaluator) rookPawnIsHeld(strong, weak *side, pieces chess.Bitboard) bool {
	if strong.pawns == 0 || strong.pawns&^fileA != 0 && strong.pawns&^fileH != 0 {
		return false
	}
	corner := chess.NewSquare(strong.pawns.First().File(), 7).Relative(strong.color)
	wrongBishops := e.pos.ByType(chess.Bishop) &^ sameColorAs(corner)
	return pieces&strong.men&^wrongBishops == 0 && distance(weak.king, corner) <= 1
}

// matingProgress leads the search towards a mate that is too far off to see: the lone king belongs
// in a corner, with the other king close by. These are directions, not fitted weights.
func (e *Evaluator) matingProgress(strong, weak *side) int {
	const (
		won          = 300
		perCornering = 60
		perApproach  = 30
	)
	file, rank := weak.king.File(), weak.king.Rank()
	cornering := 6 - fromEdge(file) - fromEdge(rank)
	if bishop := strong.men & e.pos.ByType(chess.Bishop); strong.men.Count() == 3 && bishop.Count() == 1 &&
		strong.men&e.pos.ByType(chess.Knight) != 0 {
		// Bishop and knight mate only in a corner of the bishop's color.
		if bishop&darkSquares == 0 {
			file = 7 - file
		}
		cornering = 2 * abs(7-file-rank)
	}
	approach := 14 - abs(strong.king.File()-weak.king.File()) - abs(strong.king.Rank()-weak.king.Rank())
	return won + perCornering*cornering + perApproach*approach
}

// AgainstLoneKing evaluates p if one side has only its king, and the other either can force mate or
// cannot win at all. A network sees no progress in the first case, and too much in the second.
func (e *Evaluator) AgainstLoneKing(p *chess.Position) (value int, ok bool) {
	value = e.Evaluate(p)
	strong, weak := &e.sides[chess.White], &e.sides[chess.Black]
	if strong.men.Rest() == 0 {
		strong, weak = weak, strong
	}
	return value, e.isMating(strong, weak) || e.endingKind(strong, weak) == scaleCannotWin
}
