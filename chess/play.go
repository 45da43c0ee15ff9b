package chess

import "math"

// Play returns the position after m, which must be legal here or be NullMove.
func (p *Position) Play(m Move) Position {
	next := *p
	next.Apply(m)
	return next
}

// Apply is Play in place.
func (p *Position) Apply(m Move) {
	us, from, to := p.turn, m.From(), m.To()
	piece := p.board[from]
	passed := NoSquare // The square that a double step skips.

	if p.enPassant != NoSquare {
		p.key ^= zobrist.enPassant[p.enPassant.File()]
		p.enPassant = NoSquare
	}
	if p.halfMoveClock < math.MaxUint16 {
		p.halfMoveClock++
	}
	if p.fullMove < math.MaxUint16 {
		p.fullMove += uint16(us)
	}

	switch {
	case m == NullMove:
	case m.IsCastling():
		p.castle(from, to)
	default:
		if victim := p.board[to]; victim != NoPiece {
			p.toggle(victim, to)
			p.halfMoveClock = 0
		}
		p.remove(piece, from)
		touched := from.Bitboard() | to.Bitboard()
		switch piece.Type() {
		case King:
			touched |= relativeRank(us, 0)
		case Pawn:
			p.halfMoveClock = 0
			switch {
			case from^to == 16:
				passed = (from + to) / 2
			case m.IsEnPassant():
				p.remove(NewPiece(us.Other(), Pawn), enPassantVictim(to))
			case m&flagMask != 0:
				piece = NewPiece(us, m.Promotion())
			}
		default:
		}
		p.put(piece, to)
		p.toggleCastling(p.castling & touched)
	}

	p.turn = us.Other()
	p.key ^= zobrist.blackToMove
	p.findChecksAndPins()
	if passed != NoSquare && PawnAttacks(us, passed)&p.Pieces(p.turn, Pawn) != 0 {
		p.offerEnPassant(passed)
	}
}

// enPassantVictim returns the square of the pawn that has just skipped target.
func enPassantVictim(target Square) Square { return target ^ 8 }

// offerEnPassant records the skipped square if the side to move can legally capture on it. A
// square that nobody can use must not make the position differ from its repetitions.
func (p *Position) offerEnPassant(target Square) {
	if p.enPassantCapturers(target) != 0 {
		p.enPassant = target
		p.key ^= zobrist.enPassant[target.File()]
	}
}

// enPassantCapturers returns the pawns that can legally capture on target. The capture empties two
// squares at once, which the pin test cannot judge, so it looks at the king afresh.
func (p *Position) enPassantCapturers(target Square) (capturers Bitboard) {
	us, victim := p.turn, enPassantVictim(target).Bitboard()
	for b := PawnAttacks(us.Other(), target) & p.Pieces(us, Pawn); b != 0; b = b.Rest() {
		pawn := b & -b
		if !p.attacked(p.King(us), p.ByColor(us.Other())^victim, p.Occupied()^pawn^victim|target.Bitboard()) {
			capturers |= pawn
		}
	}
	return capturers
}
