package eval

import "github.com/chessroom/chessroom/chess"

const pawnCacheBits = 13

// pawnCache remembers the part of the evaluation that depends only on pawns and kings.
type pawnCache [1 << pawnCacheBits]struct {
	pawns   [2]chess.Bitboard
	passers chess.Bitboard
	lead    Score // White's.
	kings   [2]chess.Square
}

// pawnsAndKings scores pawn structure and the kings' shelter, and returns both sides' passed pawns.
func (e *Evaluator) pawnsAndKings(white, black *side) (passers chess.Bitboard) {
	if e.cache == nil {
		e.kingShelter(white, black)
		e.kingShelter(black, white)
		return e.pawnStructure(white, black) | e.pawnStructure(black, white)
	}
	hash := (white.pawns^chess.Bitboard(white.king))*0x9e3779b97f4a7c15 + (black.pawns^chess.Bitboard(black.king))*0xd6e8feb86659fd93
	entry := &e.cache[(hash^hash>>32)*0x9e3779b97f4a7c15>>(64-pawnCacheBits)]
	pawns, kings := [2]chess.Bitboard{white.pawns, black.pawns}, [2]chess.Square{white.king, black.king}
	if entry.pawns != pawns || entry.kings != kings {
		e.kingShelter(white, black)
		e.kingShelter(black, white)
		entry.passers = e.pawnStructure(white, black) | e.pawnStructure(black, white)
		entry.pawns, entry.kings, entry.lead = pawns, kings, white.score-black.score
	}
	white.score, black.score = entry.lead, 0
	return entry.passers
}

func (e *Evaluator) pawnStructure(us, them *side) (passers chess.Bitboard) {
	c := us.color
	e.add(us, material, us.pawns.Count())
	e.add(us, doubled, (us.pawns & inFront(us.pawns, c)).Count())
	for b := us.pawns; b != 0; b = b.Rest() {
		s, pawn := b.First(), b&-b
		rank, path, stop := s.Relative(c).Rank(), inFront(pawn, c), pawn.Forward(c)
		neighbours := us.pawns & sideways(fileOf(s))
		halfOpen := oneIf(them.pawns&path == 0)
		guarded, abreast := us.attacks[chess.Pawn].Has(s), us.pawns&sideways(pawn) != 0

		e.add(us, placementOf(chess.Pawn, s^us.mirror), 1)
		e.add(us, supported+rank, oneIf(guarded))
		e.add(us, phalanx+rank, oneIf(abreast))
		helpers := neighbours &^ sideways(path)
		switch {
		case neighbours == 0:
			e.add(us, isolated+halfOpen, 1)
		case helpers == 0 && stop&(them.attacks[chess.Pawn]|them.pawns) != 0:
			e.add(us, backward+halfOpen, 1)
		}

		switch sentries := them.pawns & sideways(path); {
		case (us.pawns|them.pawns)&path != 0:
		case sentries == 0:
			passers |= pawn
			e.add(us, passed+rank, 1)
			e.add(us, passedSupported+rank, oneIf(guarded || abreast))
			e.add(us, passedOwnKing+rank, min(5, distance(us.king, stop.First())))
			e.add(us, passedEnemyKing+rank, min(5, distance(them.king, stop.First())))
			e.add(us, passedEdge, fromEdge(s.File()))
		case helpers.Count() >= sentries.Count():
			e.add(us, candidate+rank, 1)
		}
	}
	return passers
}

// passedPawns scores what the pieces do to help or stop passed pawns.
func (e *Evaluator) passedPawns(us, them *side, passers chess.Bitboard) {
	c, runaway := us.color, false
	for ; passers != 0; passers = passers.Rest() {
		s, pawn := passers.First(), passers&-passers
		rank, path, stop := s.Relative(c).Rank(), inFront(pawn, c), pawn.Forward(c)
		switch unsafe := them.men | them.attacked&^us.attacks[chess.Pawn]; {
		case e.occupied&stop != 0:
			e.add(us, passedBlocked+rank, 1)
		case path&unsafe == 0:
			e.add(us, passedSafePath+rank, 1)
		case stop&unsafe&^(us.attacked&^them.twice) == 0:
			e.add(us, passedSafeStep+rank, 1)
		}
		if rooks := e.pos.ByType(chess.Rook) & fileOf(s) &^ path; rooks != 0 {
			rooks &= chess.RookAttacks(s, e.occupied)
			e.add(us, passedRook, oneIf(rooks&us.men != 0))
			e.add(us, passedRook+1, oneIf(rooks&them.men != 0))
		}
		if (them.men^them.pawns).Rest() == 0 && path&e.occupied == 0 {
			// The rule of the square.
			goal := chess.NewSquare(s.File(), 7).Relative(c)
			runaway = runaway || min(5, 7-rank) < distance(them.king, goal)-oneIf(e.pos.Turn() != c)
		}
	}
	e.add(us, unstoppable, oneIf(runaway))
}
