package chess

import "github.com/chessroom/chessroom/internal/words"

// Castling follows the Chess960 rule, of which standard chess is one case: wherever king and rook
// start on their back rank, they end on the g- and f-files, or on the c- and d-files.

func castlingTargets(king, rook Square) (kingTo, rookTo Square) {
	corner := king &^ 7
	if rook > king {
		return corner + 6, corner + 5
	}
	return corner + 2, corner + 3
}

// canCastle reports whether the side to move, which is not in check and has the right, may castle
// with this rook.
func (p *Position) canCastle(king, rook Square) bool {
	kingTo, rookTo := castlingTargets(king, rook)
	// Both are lifted: in Chess960 either may stand in the other's way, and the rook may be all
	// that shields the king's destination.
	others := p.Occupied() ^ king.Bitboard() ^ rook.Bitboard()
	kingPath := between[king&63][kingTo&63] | kingTo.Bitboard()
	if others&(kingPath|between[rook&63][rookTo&63]|rookTo.Bitboard()) != 0 {
		return false
	}
	for b := kingPath; b != 0; b = b.Rest() {
		if p.attacked(b.First(), p.ByColor(p.turn.Other()), others) {
			return false
		}
	}
	return true
}

func (p *Position) appendCastling(dst []Move, king Square) []Move {
	for b := p.castling & p.ByColor(p.turn); b != 0; b = b.Rest() {
		if p.canCastle(king, b.First()) {
			dst = append(dst, newMove(king, b.First())|castlingFlag)
		}
	}
	return dst
}

// castlingMove returns the legal move that castles to one side, or NoMove.
func (p *Position) castlingMove(kingside bool) Move {
	king := p.King(p.turn)
	rook := p.castling & wing(p.turn, king, kingside)
	if rook == 0 || p.InCheck() || !p.canCastle(king, rook.First()) {
		return NoMove
	}
	return newMove(king, rook.First()) | castlingFlag
}

func (p *Position) castle(king, rook Square) {
	kingTo, rookTo := castlingTargets(king, rook)
	p.remove(NewPiece(p.turn, King), king)
	p.remove(NewPiece(p.turn, Rook), rook)
	p.put(NewPiece(p.turn, King), kingTo)
	p.put(NewPiece(p.turn, Rook), rookTo)
	p.toggleCastling(p.castling & relativeRank(p.turn, 0))
}

// toggleCastling grants or withdraws the rights of these rooks.
func (p *Position) toggleCastling(rooks Bitboard) {
	p.castling ^= rooks
	for ; rooks != 0; rooks = rooks.Rest() {
		p.key ^= zobrist.castling[rooks.First()&63]
	}
}

// wing returns the squares of side c's back rank on one side of a king that stands on it.
func wing(c Color, king Square, kingside bool) Bitboard {
	below := king.Bitboard() - 1
	if kingside {
		return relativeRank(c, 0) &^ below &^ king.Bitboard()
	}
	return relativeRank(c, 0) & below
}

// outermostRook returns the rook that X-FEN means by K or Q, or the empty set.
func (p *Position) outermostRook(c Color, kingside bool) Bitboard {
	rooks := p.Pieces(c, Rook) & wing(c, p.King(c), kingside)
	if kingside && rooks != 0 {
		return rooks.last().Bitboard()
	}
	return rooks & -rooks
}

// parseCastling reads the rights in FEN, X-FEN or Shredder-FEN, and drops those that the board and
// the variant rule out.
func (p *Position) parseCastling(field string) error {
	if field == "-" {
		return nil
	}
	for _, letter := range []byte(field) {
		c, name := White, lower(letter)
		if name == letter {
			c = Black
		}
		var rook Bitboard
		switch {
		case name == 'k' || name == 'q':
			rook = p.outermostRook(c, name == 'k')
		case isFile(name):
			rook = p.Pieces(c, Rook) & relativeRank(c, 0) & (fileA << (name - 'a'))
		default:
			return words.New("fen.badCastling", "the castling rights %.12q are not like KQkq, HAha or -", words.Arg("text", field))
		}
		p.grantCastling(c, rook)
	}
	return nil
}

func (p *Position) grantCastling(c Color, rook Bitboard) {
	const kingFile = 4
	king := p.King(c)
	switch {
	case rook == 0 || !relativeRank(c, 0).Has(king):
	case p.variant == Standard && (king.File() != kingFile || rook&(fileA|fileH) == 0):
	case p.castling&wing(c, king, rook.First() > king) != 0: // One right for each wing.
	default:
		p.toggleCastling(rook)
	}
}

// appendCastlingRights writes X-FEN: K or Q for the outermost rook, and the file for any other.
func (p *Position) appendCastlingRights(dst []byte) []byte {
	if p.castling == 0 {
		return append(dst, '-')
	}
	for c := White; c <= Black; c++ {
		for _, letter := range []byte("kq") {
			rook := p.castling & wing(c, p.King(c), letter == 'k')
			if rook == 0 {
				continue
			}
			if rook != p.outermostRook(c, letter == 'k') {
				letter = rook.First().fileLetter()
			}
			if c == White {
				letter -= 'a' - 'A'
			}
			dst = append(dst, letter)
		}
	}
	return dst
}
