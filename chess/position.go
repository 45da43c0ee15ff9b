package chess

// Position is everything that a FEN records, and the variant. It is a value: copy and compare it
// freely. The zero Position is not usable; start from Start, Start960 or ParseFEN.
type Position struct {
	byType   [King + 1]Bitboard
	byColor  [2]Bitboard
	castling Bitboard // The rooks that may still castle.
	checkers Bitboard // The men that attack the king of the side to move.
	pinned   Bitboard // The men of the side to move that shield their king from a slider.
	key      uint64
	board    [64]Piece

	halfMoveClock uint16
	fullMove      uint16
	enPassant     Square // Set only if the capture is legal.
	turn          Color
	variant       Variant
}

// Turn returns the side to move.
func (p *Position) Turn() Color { return p.turn }

// Variant returns the rules that the position is played under.
func (p *Position) Variant() Variant { return p.variant }

// InCheck reports whether the side to move is in check.
func (p *Position) InCheck() bool { return p.checkers != 0 }

// FullMove returns the move number, which starts at 1 and rises after Black's move.
func (p *Position) FullMove() int { return int(p.fullMove) }

// HalfMoveClock returns the number of plies since the last capture or pawn move.
func (p *Position) HalfMoveClock() int { return int(p.halfMoveClock) }

// Key returns a hash of all that makes two positions the same under the rule of repetition: the
// men, the turn, the castling rights and a legal en passant capture. It is the same in every process.
func (p *Position) Key() uint64 { return p.key }

// PieceAt returns the piece on s, or NoPiece.
func (p *Position) PieceAt(s Square) Piece { return p.board[s&63] }

// Occupied returns the squares of all men.
func (p *Position) Occupied() Bitboard { return p.byColor[White] | p.byColor[Black] }

// ByColor returns the squares of side c's men.
func (p *Position) ByColor(c Color) Bitboard { return p.byColor[c&1] }

// ByType returns the squares of both sides' men of kind t.
func (p *Position) ByType(t PieceType) Bitboard { return p.byType[t] }

// Pieces returns the squares of side c's men of kind t.
func (p *Position) Pieces(c Color, t PieceType) Bitboard { return p.byColor[c&1] & p.byType[t] }

// King returns the square of side c's king.
func (p *Position) King(c Color) Square { return p.Pieces(c, King).First() }

// Captured returns the kind of man that the legal move m takes, or NoPieceType.
func (p *Position) Captured(m Move) PieceType {
	switch m & flagMask {
	case enPassantFlag:
		return Pawn
	case castlingFlag:
		return NoPieceType
	}
	return p.board[m.To()].Type()
}

// Attackers returns the men of both sides that attack s when the squares in occupied block sliders.
func (p *Position) Attackers(s Square, occupied Bitboard) Bitboard {
	return PawnAttacks(Black, s)&p.Pieces(White, Pawn) |
		PawnAttacks(White, s)&p.Pieces(Black, Pawn) |
		KnightAttacks(s)&p.byType[Knight] |
		KingAttacks(s)&p.byType[King] |
		BishopAttacks(s, occupied)&p.diagonalSliders() |
		RookAttacks(s, occupied)&p.straightSliders()
}

// attacked reports whether one of the men in by, all of the side not to move, attacks s.
func (p *Position) attacked(s Square, by, occupied Bitboard) bool {
	steppers := PawnAttacks(p.turn, s)&p.byType[Pawn] | KnightAttacks(s)&p.byType[Knight] | KingAttacks(s)&p.byType[King]
	// Most squares have no slider in line with them, which is quicker to see than what stands between.
	diagonal, straight := bishopRays[s&63]&p.diagonalSliders()&by, rookRays[s&63]&p.straightSliders()&by
	return steppers&by != 0 ||
		diagonal != 0 && BishopAttacks(s, occupied)&diagonal != 0 ||
		straight != 0 && RookAttacks(s, occupied)&straight != 0
}

func (p *Position) diagonalSliders() Bitboard { return p.byType[Bishop] | p.byType[Queen] }
func (p *Position) straightSliders() Bitboard { return p.byType[Rook] | p.byType[Queen] }

// toggle adds or removes a piece everywhere but on the board array.
func (p *Position) toggle(piece Piece, s Square) {
	p.byType[piece.Type()] ^= s.Bitboard()
	p.byColor[piece.Color()] ^= s.Bitboard()
	p.key ^= zobrist.piece[piece&15][s&63]
}

func (p *Position) put(piece Piece, s Square) {
	p.toggle(piece, s)
	p.board[s&63] = piece
}

func (p *Position) remove(piece Piece, s Square) {
	p.toggle(piece, s)
	p.board[s&63] = NoPiece
}

// findChecksAndPins looks outwards from the king of the side to move.
func (p *Position) findChecksAndPins() {
	king := p.King(p.turn) & 63
	theirs, occupied := p.ByColor(p.turn.Other()), p.Occupied()
	checkers := (PawnAttacks(p.turn, king)&p.byType[Pawn] | KnightAttacks(king)&p.byType[Knight]) & theirs
	var shields Bitboard
	for b := (bishopRays[king]&p.diagonalSliders() | rookRays[king]&p.straightSliders()) & theirs; b != 0; b = b.Rest() {
		switch inTheWay := between[king][b.First()&63] & occupied; {
		case inTheWay == 0:
			checkers |= b & -b
		case inTheWay.Rest() == 0:
			shields |= inTheWay
		}
	}
	p.checkers, p.pinned = checkers, shields&^theirs
}
