package eval

import "github.com/chessroom/chessroom/chess"

// pieces scores one side's knights, bishops, rooks and queens, and records their attacks.
func (e *Evaluator) pieces(us, them *side) {
	p, c := e.pos, us.color
	knights, bishops := us.men&p.ByType(chess.Knight), us.men&p.ByType(chess.Bishop)
	rooks, queens := us.men&p.ByType(chess.Rook), us.men&p.ByType(chess.Queen)
	allPawns, pawnCount := us.pawns|them.pawns, us.pawns.Count()
	blocked := us.pawns & e.occupied.Forward(them.color)
	useful := ^(them.attacks[chess.Pawn] | blocked | us.king.Bitboard())

	for b := knights; b != 0; b = b.Rest() {
		attacks := chess.KnightAttacks(b.First())
		e.piece(us, them, chess.Knight, b.First(), attacks)
		e.add(us, knightMobility+(attacks&useful).Count(), 1)
		e.add(us, knightPawns, pawnCount)
	}
	// Sliders see through those that they would back up.
	for b := bishops; b != 0; b = b.Rest() {
		s := b.First()
		attacks := chess.BishopAttacks(s, e.occupied^p.ByType(chess.Queen))
		e.piece(us, them, chess.Bishop, s, attacks)
		e.add(us, bishopMobility+(attacks&useful).Count(), 1)
		e.add(us, bishopOwnPawns, (us.pawns & sameColorAs(s)).Count())
		e.add(us, bishopOwnPawns+1, (blocked & sameColorAs(s)).Count())
		e.add(us, bishopLongSight, oneIf((chess.BishopAttacks(s, allPawns)&centre).Rest() != 0))
	}
	for b := rooks; b != 0; b = b.Rest() {
		s := b.First()
		attacks := chess.RookAttacks(s, e.occupied^p.ByType(chess.Queen)^rooks)
		e.piece(us, them, chess.Rook, s, attacks)
		e.add(us, rookMobility+(attacks&useful).Count(), 1)
		e.add(us, rookPawns, pawnCount)
		if file := fileOf(s); us.pawns&file == 0 {
			e.add(us, rookFile+oneIf(them.pawns&file != 0), 1)
		} else {
			e.add(us, rookFile+2, oneIf(blocked&file != 0))
		}
	}
	for b := queens; b != 0; b = b.Rest() {
		attacks := chess.BishopAttacks(b.First(), e.occupied) | chess.RookAttacks(b.First(), e.occupied)
		e.piece(us, them, chess.Queen, b.First(), attacks)
		e.add(us, queenMobility+(attacks&useful).Count(), 1)
		e.add(us, queenPawns, pawnCount)
	}

	if knights|bishops == 0 {
		return
	}
	e.add(us, bishopPair, oneIf(bishops&darkSquares != 0 && bishops&^darkSquares != 0))
	sheltered := allPawns.Forward(them.color)
	e.add(us, behindPawn, (knights & sheltered).Count())
	e.add(us, behindPawn+1, (bishops & sheltered).Count())
	holes := outpostRanks[c&1] &^ sideways(inFront(them.pawns, them.color))
	for b := (knights | bishops) & holes; b != 0; b = b.Rest() {
		e.add(us, outpost+oneIf(bishops.Has(b.First()))+2*oneIf(us.attacks[chess.Pawn].Has(b.First())), 1)
	}
	room := centreFiles & homeRanks[c&1] & inFront(us.pawns, them.color) &^ (us.pawns | them.attacks[chess.Pawn])
	e.add(us, space, room.Count())
}

// piece does what is the same for every kind.
func (e *Evaluator) piece(us, them *side, t chess.PieceType, s chess.Square, attacks chess.Bitboard) {
	us.twice |= us.attacked & attacks
	us.attacked |= attacks
	us.attacks[t] |= attacks

	kind := int(t - chess.Knight)
	e.add(us, material+1+kind, 1)
	e.add(us, placementOf(t, s^us.mirror), 1)
	e.add(us, farFromKing+kind, distance(s, us.king)-3)
	e.add(us, farFromEnemy+kind, distance(s, them.king)-5)
	if hits := attacks & them.kingZone; hits != 0 {
		e.addDanger(us, dangerAttacker+kind, 1)
		e.addDanger(us, dangerAttacks, hits.Count())
	}
}
