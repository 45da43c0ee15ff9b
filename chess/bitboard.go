package chess

import "math/bits"

// Bitboard is a set of squares, with bit n for Square n. To visit each:
//
//	for b := set; b != 0; b = b.Rest() {
//		visit(b.First())
//	}
type Bitboard uint64

const (
	allSquares  = ^Bitboard(0)
	darkSquares = Bitboard(0xaa55aa55aa55aa55)

	fileA = Bitboard(0x0101010101010101)
	fileH = fileA << 7
	rank1 = Bitboard(0xff)
	rank8 = rank1 << 56
)

// Has reports whether s is in the set.
func (b Bitboard) Has(s Square) bool { return b&(1<<(s&63)) != 0 }

// Count returns the number of squares in the set.
func (b Bitboard) Count() int { return bits.OnesCount64(uint64(b)) }

// First returns the lowest square, or NoSquare if the set is empty.
func (b Bitboard) First() Square { return Square(bits.TrailingZeros64(uint64(b))) }

// Rest returns the set without its lowest square.
func (b Bitboard) Rest() Bitboard { return b & (b - 1) }

// Forward moves every square one rank towards the far side of c. What leaves the board is dropped.
func (b Bitboard) Forward(c Color) Bitboard {
	if c == White {
		return b << 8
	}
	return b >> 8
}

// last returns the highest square of a set that is not empty.
func (b Bitboard) last() Square { return Square(bits.Len64(uint64(b)) - 1) }

// relativeRank returns the rank that is n ranks from side c's back rank.
func relativeRank(c Color, n int) Bitboard { return rank1 << (Square(8*n).Relative(c) & 63) }
