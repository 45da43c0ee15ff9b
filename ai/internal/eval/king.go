package eval

import (
	"math/bits"

	"github.com/chessroom/chessroom/chess"
)

// The divisors that turn the danger to a king into centipawns: its square in the middlegame, and
// itself in the endgame.
const (
	MiddleDangerDivisor = 512
	EndDangerDivisor    = 4
)

func attackBonus(danger Score) Score {
	const most = 1000 // Keeps absurd positions within a Score.
	middle, end := max(0, min(most, danger.Middle())), max(0, min(most, danger.End()))
	return S(middle*middle/MiddleDangerDivisor, end/EndDangerDivisor)
}

// kingShelter scores where a king stands, and the pawns of both sides on the three files before it.
func (e *Evaluator) kingShelter(us, them *side) {
	e.add(us, placementOf(chess.King, us.king^us.mirror), 1)

	// Seen from the owner's side, the nearest pawn on a file is the lowest.
	ours, theirs := us.pawns, them.pawns
	if us.color == chess.Black {
		ours, theirs = flip(ours), flip(theirs)
	}
	notBehind := ^chess.Bitboard(0) << (us.king.Relative(us.color) & 56)
	middle, outwards := max(1, min(6, us.king.File())), 1
	if middle < 4 {
		outwards = -1
	}
	for i, file := range [3]int{middle, middle + outwards, middle - outwards} {
		lane := fileA << (file & 7) & notBehind
		// A missing pawn has rank 0.
		own, enemy := (ours&lane).First().Rank()&7, (theirs&lane).First().Rank()&7
		e.add(us, shelter+8*i+own, 1)
		if own != 0 && enemy == own+1 {
			e.add(us, blockedStorm+enemy, 1)
		} else {
			e.add(us, storm+8*i+enemy, 1)
		}
	}

	if pawns := us.pawns | them.pawns; pawns != 0 {
		steps := 0
		for reach := chess.KingAttacks(us.king); reach&pawns == 0; steps++ {
			reach |= sideways(reach)
			reach |= reach<<8 | reach>>8
		}
		e.add(us, kingToPawn, steps)
	}
}

func flip(b chess.Bitboard) chess.Bitboard { return chess.Bitboard(bits.ReverseBytes64(uint64(b))) }

// kingAttack scores our attack on their king.
func (e *Evaluator) kingAttack(us, them *side) {
	wing := kingWings[them.king.File()] & camp[them.color&1]
	e.add(us, flankAttacks, (us.attacked&wing).Count()+(us.twice&wing).Count())
	e.add(them, flankDefence, (them.attacked & wing).Count())

	diagonals, straights := chess.BishopAttacks(them.king, e.occupied), chess.RookAttacks(them.king, e.occupied)
	e.add(them, kingExposure, ((diagonals | straights) &^ them.men).Count())

	weak := us.attacked &^ them.twice & (^them.attacked | them.attacks[chess.King] | them.attacks[chess.Queen])
	safe := ^us.men & (^them.attacked | weak&us.twice)
	byKnight := chess.KnightAttacks(them.king) & us.attacks[chess.Knight]
	byBishop, byRook := diagonals&us.attacks[chess.Bishop], straights&us.attacks[chess.Rook]
	if checks := byKnight | byBishop | byRook; checks != 0 {
		e.addDanger(us, dangerCheck, (byKnight & safe).Count())
		e.addDanger(us, dangerCheck+1, (byBishop & safe).Count())
		e.addDanger(us, dangerCheck+2, (byRook & safe).Count())
		e.addDanger(us, dangerUnsafe, (checks &^ safe &^ us.men).Count())
	}
	e.addDanger(us, dangerCheck+3, ((diagonals | straights) & us.attacks[chess.Queen] & safe &^ them.attacks[chess.Queen]).Count())
	e.addDanger(us, dangerWeak, (weak & them.kingZone).Count())
	e.addDanger(us, dangerNoQueen, oneIf(us.attacks[chess.Queen] == 0))
	e.addDanger(us, dangerCover, (them.pawns & them.kingZone).Count())
	e.addDanger(us, dangerGuards, ((them.attacks[chess.Knight] | them.attacks[chess.Bishop]) & them.kingZone).Count())
	e.addDanger(us, dangerToMove, oneIf(e.pos.Turn() == us.color))
	e.addDanger(us, dangerBase, 1)
}
