package lessons

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/chessroom/chessroom/chess"
)

// An army is White's king with one piece, or with two of a kind, against a lone king.
type army struct {
	king   chess.Square
	piece  chess.Piece
	pieces chess.Bitboard
}

func armyOf(p *chess.Position) army {
	king := p.King(chess.White)
	pieces := p.ByColor(chess.White) &^ king.Bitboard()
	return army{king, p.PieceAt(pieces.First()), pieces}
}

func (a army) occupied() chess.Bitboard { return a.pieces | a.king.Bitboard() }

// guarded returns the squares that the lone king may not step on. He blocks no line himself.
func (a army) guarded() chess.Bitboard {
	set := chess.KingAttacks(a.king)
	for rest := a.pieces; rest != 0; rest = rest.Rest() {
		set |= attacks(a.piece, rest.First(), a.occupied())
	}
	return set
}

// around returns every square that a king could step to from one in set.
func around(set chess.Bitboard) chess.Bitboard {
	const fileA, fileH = 0x0101010101010101, 0x8080808080808080
	sideways := (set&^fileH)<<1 | (set&^fileA)>>1
	return sideways | (set|sideways)<<8 | (set|sideways)>>8
}

// box returns the squares that the lone king could walk to if White stood still.
func box(p *chess.Position) chess.Bitboard {
	a := armyOf(p)
	open := ^(a.guarded() | a.occupied())
	reached := p.King(chess.Black).Bitboard()
	for around(reached)&open&^reached != 0 {
		reached |= around(reached) & open
	}
	return reached
}

// An ending knows how far every position of one army is from mate, with no piece given up. It is
// worked out backwards from the mates, for all of the lone king's squares at once.
type ending struct {
	// lost[n] has, in each army's slot, the lone king's squares on which it is his move and White
	// mates within n more.
	lost [][]chess.Bitboard
}

// Each is worked out when it is first needed. Two rooks take the most: 2 MB.
var (
	queenEnding = sync.OnceValue(func() *ending { return solveEnding(chess.Queen, 1) })
	rookEnding  = sync.OnceValue(func() *ending { return solveEnding(chess.Rook, 1) })
	rooksEnding = sync.OnceValue(func() *ending { return solveEnding(chess.Rook, 2) })
)

func (a army) ending() *ending {
	switch {
	case a.piece.Type() == chess.Queen:
		return queenEnding()
	case a.pieces.Count() == 1:
		return rookEnding()
	default:
		return rooksEnding()
	}
}

// Prepare works out the ending that the exercise needs, if any. The first time that can take most of
// a second, which a caller may prefer to spend before it holds up anyone else.
func (e Exercise) Prepare() {
	if e.Goal == GoalWin {
		start, _ := e.begin()
		start.hint()
	}
}

// Only armies whose king is in a1–d4 have slots. The others are their mirror images.
const cornerSquares = 16

// mirror reflects a set in the way that brings king into a1–d4. Doing it twice undoes it.
func mirror(set chess.Bitboard, king chess.Square) chess.Bitboard {
	b := uint64(set)
	if king.File() > 3 {
		b = bits.Reverse64(bits.ReverseBytes64(b))
	}
	if king.Rank() > 3 {
		b = bits.ReverseBytes64(b)
	}
	return chess.Bitboard(b)
}

func (a army) slot() int {
	king, pieces := mirror(a.king.Bitboard(), a.king).First(), mirror(a.pieces, a.king)
	place := int(pieces.First())
	if rest := pieces.Rest(); rest != 0 {
		higher := int(rest.First())
		place += higher * (higher - 1) / 2
	}
	return place*cornerSquares + king.Rank()*4 + king.File()
}

func (a army) lookUp(sets []chess.Bitboard) chess.Bitboard { return mirror(sets[a.slot()], a.king) }

// armies returns all that have slots.
func armies(kind chess.PieceType, count int) (all []army) {
	var placings []chess.Bitboard
	for s := range chess.NoSquare {
		if count == 1 {
			placings = append(placings, s.Bitboard())
			continue
		}
		for lower := range s {
			placings = append(placings, s.Bitboard()|lower.Bitboard())
		}
	}
	for _, pieces := range placings {
		for i := range cornerSquares {
			all = append(all, army{chess.NewSquare(i%4, i/4), chess.NewPiece(chess.White, kind), pieces})
		}
	}
	return all
}

func solveEnding(kind chess.PieceType, count int) *ending {
	all := armies(kind, count)
	var e ending
	for last := make([]chess.Bitboard, len(all)); ; {
		lost := make([]chess.Bitboard, len(all))
		for _, a := range all {
			if !a.pieces.Has(a.king) {
				lost[a.slot()] = a.lostGiven(a.wonGiven(last))
			}
		}
		if slices.Equal(lost, last) {
			return &e
		}
		e.lost, last = append(e.lost, lost), lost
	}
}

// wonGiven returns the lone king's squares on which White has a move to a position in lost. He is
// not in check on White's move, and so stands in no piece's way.
func (a army) wonGiven(lost []chess.Bitboard) (won chess.Bitboard) {
	occupied := a.occupied()
	for targets := chess.KingAttacks(a.king) &^ occupied; targets != 0; targets = targets.Rest() {
		won |= army{targets.First(), a.piece, a.pieces}.lookUp(lost)
	}
	for rest := a.pieces; rest != 0; rest = rest.Rest() {
		others := a.pieces &^ rest.First().Bitboard()
		for targets := attacks(a.piece, rest.First(), occupied) &^ occupied; targets != 0; targets = targets.Rest() {
			won |= army{a.king, a.piece, others | targets.First().Bitboard()}.lookUp(lost)
		}
	}
	return won &^ occupied
}

// lostGiven returns the squares on which the lone king is mated, or can only step into won.
func (a army) lostGiven(won chess.Bitboard) chess.Bitboard {
	guarded := a.guarded()
	possible := ^(a.occupied() | chess.KingAttacks(a.king))
	notStalemate := around(^guarded) | guarded
	return possible & notStalemate &^ around(^guarded&^won)
}

// never is the distance of a draw.
const never = math.MaxInt32

// distance returns how many more moves White needs for mate, in a position with Black to move.
func distance(p *chess.Position) int {
	a := armyOf(p)
	for n, lost := range a.ending().lost {
		if a.lookUp(lost).Has(p.King(chess.Black)) {
			return n
		}
	}
	return never
}

// quickestAttack returns White's best move. Of equally quick ones it takes that which leaves the
// smallest box, since that is the idea which the lessons teach.
func quickestAttack(p *chess.Position) chess.Move {
	return slices.MinFunc(p.LegalMoves(), func(x, y chess.Move) int {
		px, py := p.Play(x), p.Play(y)
		return cmp.Or(cmp.Compare(distance(&px), distance(&py)), box(&px).Count()-box(&py).Count(), cmp.Compare(x, y))
	})
}

// longestDefence returns the best move of a lone king who can take nothing. Of equally long ones
// it takes that which keeps the most room.
func longestDefence(p *chess.Position) chess.Move {
	replies := p.LegalMoves()
	lasts := make(map[chess.Move]int, len(replies))
	for _, reply := range replies {
		next := p.Play(reply)
		lasts[reply] = never
		for _, m := range next.LegalMoves() {
			after := next.Play(m)
			lasts[reply] = min(lasts[reply], distance(&after))
		}
	}
	open := ^armyOf(p).guarded()
	room := func(m chess.Move) int { return (chess.KingAttacks(m.To()) & open).Count() }
	return slices.MaxFunc(replies, func(x, y chess.Move) int {
		return cmp.Or(cmp.Compare(lasts[x], lasts[y]), room(x)-room(y), cmp.Compare(x, y))
	})
}
