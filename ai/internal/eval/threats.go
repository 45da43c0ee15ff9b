package eval

import "github.com/chessroom/chessroom/chess"

// threats scores our attacks on their men, and those that we can make next.
func (e *Evaluator) threats(us, them *side) {
	c, toMove := us.color, oneIf(e.pos.Turn() == us.color)
	targets := them.men &^ them.king.Bitboard()
	pieces := targets &^ them.pawns
	secure := them.attacks[chess.Pawn] | them.twice&^us.twice
	weak := targets &^ secure & us.attacked

	e.addByVictim(us, threatByPawn+5*toMove, pieces&us.attacks[chess.Pawn])
	e.addByVictim(us, threatByMinor+5*toMove, (pieces|weak)&(us.attacks[chess.Knight]|us.attacks[chess.Bishop]))
	e.addByVictim(us, threatByRook+5*toMove, (weak|targets&e.pos.ByType(chess.Queen))&us.attacks[chess.Rook])
	e.addByVictim(us, hanging+5*toMove, weak&^them.attacked)
	e.add(us, threatByKing+toMove, oneIf(weak&us.attacks[chess.King] != 0))
	e.add(us, contested, (them.attacked &^ secure & us.attacked).Count())

	pushes := us.pawns.Forward(c) &^ e.occupied
	pushes |= (pushes & thirdRank[c&1]).Forward(c) &^ e.occupied
	pushes &= ^them.attacks[chess.Pawn] & (us.attacked | ^them.attacked)
	e.add(us, threatByPush+toMove, (sideways(pushes.Forward(c)) & pieces).Count())

	if queens := targets & e.pos.ByType(chess.Queen); queens != 0 && queens.Rest() == 0 {
		queen, safe := queens.First(), ^(us.pawns | secure)
		bySlider := chess.BishopAttacks(queen, e.occupied)&us.attacks[chess.Bishop] |
			chess.RookAttacks(queen, e.occupied)&us.attacks[chess.Rook]
		e.add(us, queenHarassed+2*toMove, (chess.KnightAttacks(queen) & us.attacks[chess.Knight] & safe).Count())
		e.add(us, queenHarassed+2*toMove+1, (bySlider & safe & us.twice).Count())
	}
}

func (e *Evaluator) addByVictim(us *side, feature int, victims chess.Bitboard) {
	for ; victims != 0; victims = victims.Rest() {
		e.add(us, feature+int(e.pos.PieceAt(victims.First()).Type()-chess.Pawn), 1)
	}
}
