package illegal

import (
	"slices"
	"unicode"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

// The files that matter to castling.
const fileA, fileC, fileD, fileE, fileF, fileG, fileH = 0, 2, 3, 4, 5, 6, 7

// meansCastling reports whether a king on its first rank was put on its rook, or two squares along
// from its usual place.
func meansCastling(p *chess.Position, from, to chess.Square) bool {
	side := p.Turn()
	if from != p.King(side) || from.Relative(side).Rank() != 0 || to.Rank() != from.Rank() {
		return false
	}
	return p.Pieces(side, chess.Rook).Has(to) || from.File() == fileE && (to.File() == fileC || to.File() == fileG)
}

func explainCastling(p *chess.Position, kingside bool) *Explanation {
	king := p.King(p.Turn())
	rook, hasRight := castlingRook(p, kingside)
	if !hasRight {
		return because(words.New("illegal.castlingMoved", "castling needs a king and a rook that have not moved"))
	}
	kingTo, rookTo := chess.NewSquare(fileC, king.Rank()), chess.NewSquare(fileD, king.Rank())
	if kingside {
		kingTo, rookTo = chess.NewSquare(fileG, king.Rank()), chess.NewSquare(fileF, king.Rank())
	}

	others := p.Occupied() &^ king.Bitboard() &^ rook.Bitboard()
	for _, s := range slices.Concat(line(king, kingTo), line(rook, rookTo)) {
		if others.Has(s) {
			return because(words.New("illegal.castlingBlocked", "a piece is in the way of castling")).at(s)
		}
	}
	if checkers := threats(p, king, p.Occupied()); checkers != 0 {
		return because(words.New("illegal.castlingInCheck", "you cannot castle while your king is in check")).attacked(king, checkers)
	}
	for _, s := range append(line(king, kingTo), kingTo) { // In Chess960 the king may stay where it is.
		if attackers := threats(p, s, others); attackers != 0 {
			return because(words.New("illegal.castlingAttacked", "you cannot castle: the %s attacks %s, on your king's way",
				words.Arg("attacker", typeAt(p, attackers.First())), words.Arg("square", s))).attacked(s, attackers)
		}
	}
	return nil
}

// castlingRook finds the rook with which the side to move has the right to castle on one wing.
func castlingRook(p *chess.Position, kingside bool) (chess.Square, bool) {
	side := p.Turn()
	king := p.King(side)
	corner, outermost := chess.NewSquare(fileA, king.Rank()), 'q'
	if kingside {
		corner, outermost = chess.NewSquare(fileH, king.Rank()), 'k'
	}
	for _, right := range fenField(p, castlingField) {
		if unicode.IsUpper(right) != (side == chess.White) {
			continue
		}
		right = unicode.ToLower(right)
		for _, s := range slices.Backward(line(king, corner)) {
			if p.Pieces(side, chess.Rook).Has(s) && (right == outermost || right == rune('a'+s.File())) {
				return s, true
			}
		}
	}
	return 0, false
}
