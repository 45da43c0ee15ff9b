package puzzle

import "github.com/chessroom/chessroom/chess"

// worth is in pawns, as children learn it. The king outranks everything.
var worth = [...]int{chess.Pawn: 1, chess.Knight: 3, chess.Bishop: 3, chess.Rook: 5, chess.Queen: 9, chess.King: 100}

func worthAt(p *chess.Position, s chess.Square) int { return worth[p.PieceAt(s).Type()] }

// Material returns how many pawns' worth a side is ahead.
func Material(p *chess.Position, side chess.Color) (ahead int) {
	for kind := chess.Pawn; kind < chess.King; kind++ {
		ahead += worth[kind] * (p.Pieces(side, kind).Count() - p.Pieces(side.Other(), kind).Count())
	}
	return ahead
}

func rank(s chess.Square) chess.Bitboard { return 0xff << (8 * s.Rank()) }

func attackers(p *chess.Position, side chess.Color, s chess.Square) chess.Bitboard {
	return p.Attackers(s, p.Occupied()) & p.ByColor(side)
}

// attacks returns the squares that the man on s attacks.
func attacks(p *chess.Position, s chess.Square) chess.Bitboard {
	switch man := p.PieceAt(s); man.Type() {
	case chess.Pawn:
		return chess.PawnAttacks(man.Color(), s)
	case chess.Knight:
		return chess.KnightAttacks(s)
	case chess.Bishop:
		return chess.BishopAttacks(s, p.Occupied())
	case chess.Rook:
		return chess.RookAttacks(s, p.Occupied())
	case chess.Queen:
		return chess.BishopAttacks(s, p.Occupied()) | chess.RookAttacks(s, p.Occupied())
	case chess.King:
		return chess.KingAttacks(s)
	}
	return 0
}

// threatens reports whether taking the man on target would pay: it is worth more, or is undefended.
func threatens(p *chess.Position, from, target chess.Square) bool {
	defenders := p.Attackers(target, p.Occupied()&^from.Bitboard()) & p.ByColor(p.PieceAt(target).Color())
	return worthAt(p, target) > worthAt(p, from) || defenders == 0
}

// between returns the squares between two on a rank, file or diagonal, and none for any other two.
func between(a, b chess.Square) chess.Bitboard {
	for _, slide := range []func(chess.Square, chess.Bitboard) chess.Bitboard{chess.RookAttacks, chess.BishopAttacks} {
		if ray := slide(a, b.Bitboard()); ray.Has(b) {
			return ray & slide(b, a.Bitboard())
		}
	}
	return 0
}

// pinnerOf returns the square of what pins the man on s to its king, or chess.NoSquare.
func pinnerOf(p *chess.Position, s chess.Square) chess.Square {
	side := p.PieceAt(s).Color()
	king := p.King(side)
	uncovered := p.Attackers(king, p.Occupied()&^s.Bitboard()) &^ p.Attackers(king, p.Occupied())
	return (uncovered & p.ByColor(side.Other())).First()
}
