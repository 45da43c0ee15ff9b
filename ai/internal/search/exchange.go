package search

import "github.com/chessroom/chessroom/chess"

// exchangeValues are the men's values for judging exchanges, by kind.
var exchangeValues = [8]int{chess.Pawn: 100, chess.Knight: 350, chess.Bishop: 350, chess.Rook: 550, chess.Queen: 1050}

// gain returns the material that m wins at once.
func gain(p *chess.Position, m chess.Move) int {
	won := exchangeValues[p.Captured(m)&7]
	if t := m.Promotion(); t != chess.NoPieceType {
		won += exchangeValues[t&7] - exchangeValues[chess.Pawn]
	}
	return won
}

// ExchangeWins is static exchange evaluation: it reports whether m wins at least threshold once both
// sides have captured on its square for as long as that pays, cheapest man first. It ignores pins.
func ExchangeWins(p *chess.Position, m chess.Move, threshold int) bool {
	if m.IsCastling() {
		return threshold <= 0
	}
	// The balance is what the side that has just captured has to spare.
	balance := gain(p, m) - threshold
	if balance < 0 {
		return false
	}
	from, to := m.From(), m.To()
	exposed := m.Promotion()
	if exposed == chess.NoPieceType {
		exposed = p.PieceAt(from).Type()
	}
	if balance -= exchangeValues[exposed&7]; balance >= 0 {
		return true
	}

	occupied := p.Occupied() ^ from.Bitboard()
	if m.IsEnPassant() {
		occupied ^= chess.NewSquare(to.File(), from.Rank()).Bitboard()
	}
	diagonal, straight := p.ByType(chess.Bishop)|p.ByType(chess.Queen), p.ByType(chess.Rook)|p.ByType(chess.Queen)
	attackers := p.Attackers(to, occupied) & occupied
	// Whoever is to capture loses the exchange by stopping.
	for side := p.Turn().Other(); ; side = side.Other() {
		ours := attackers & p.ByColor(side)
		if ours == 0 {
			return side != p.Turn()
		}
		t := chess.Pawn
		for ours&p.ByType(t) == 0 {
			t++
		}
		if t == chess.King && attackers != ours {
			return side != p.Turn()
		}
		if balance = -balance - 1 - exchangeValues[t&7]; balance >= 0 {
			return side == p.Turn()
		}
		occupied ^= (ours & p.ByType(t)).First().Bitboard()
		attackers |= chess.BishopAttacks(to, occupied)&diagonal | chess.RookAttacks(to, occupied)&straight
		attackers &= occupied
	}
}
