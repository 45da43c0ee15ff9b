package chess

//go:generate go run magics_gen.go

// slider finds a bishop's or a rook's attacks from one square by magic multiplication: the men in
// its way, times a factor, give a perfect hash into sliderAttacks.
type slider struct {
	blockers Bitboard // The squares whose occupation matters.
	factor   Bitboard
	offset   Bitboard
	shift    uint8
}

func (s *slider) index(occupied Bitboard) Bitboard {
	return (s.offset + (occupied&s.blockers)*s.factor>>(s.shift&63)) % sliderTableSize
}

// sliderTableSize is the 107,648 entries in use, rounded up so that indexing needs no bounds check.
const sliderTableSize = 1 << 17

var (
	pawnAttacks   [2][64]Bitboard
	knightAttacks [64]Bitboard
	kingAttacks   [64]Bitboard
	bishopRays    [64]Bitboard // Attacks on an empty board.
	rookRays      [64]Bitboard

	bishopSliders [64]slider
	rookSliders   [64]slider
	sliderAttacks [sliderTableSize]Bitboard

	// For two squares on a rank, file or diagonal: the squares strictly between them, and the
	// whole line through them. Both are empty for other pairs.
	between [64][64]Bitboard
	line    [64][64]Bitboard
)

// PawnAttacks returns the squares that a pawn of side c attacks from s.
func PawnAttacks(c Color, s Square) Bitboard { return pawnAttacks[c&1][s&63] }

// KnightAttacks returns the squares that a knight attacks from s.
func KnightAttacks(s Square) Bitboard { return knightAttacks[s&63] }

// KingAttacks returns the squares that a king attacks from s.
func KingAttacks(s Square) Bitboard { return kingAttacks[s&63] }

// BishopAttacks returns the squares that a bishop attacks from s, up to and including the first
// occupied one in each direction.
func BishopAttacks(s Square, occupied Bitboard) Bitboard {
	return sliderAttacks[bishopSliders[s&63].index(occupied)]
}

// RookAttacks is like BishopAttacks, for a rook.
func RookAttacks(s Square, occupied Bitboard) Bitboard {
	return sliderAttacks[rookSliders[s&63].index(occupied)]
}

type step struct{ files, ranks int }

var (
	diagonalSteps = []step{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	straightSteps = []step{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	knightSteps   = []step{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
)

// walk returns the squares reached from s by repeating each step until it meets an occupied square.
func walk(s Square, steps []step, occupied Bitboard) Bitboard {
	var reached Bitboard
	for _, d := range steps {
		for f, r := s.File()+d.files, s.Rank()+d.ranks; 0 <= f && f < 8 && 0 <= r && r < 8; f, r = f+d.files, r+d.ranks {
			reached |= NewSquare(f, r).Bitboard()
			if occupied.Has(NewSquare(f, r)) {
				break
			}
		}
	}
	return reached
}

func init() {
	var offset Bitboard
	for s := range NoSquare {
		pawnAttacks[White][s] = walk(s, []step{{-1, 1}, {1, 1}}, allSquares)
		pawnAttacks[Black][s] = walk(s, []step{{-1, -1}, {1, -1}}, allSquares)
		knightAttacks[s] = walk(s, knightSteps, allSquares)
		kingAttacks[s] = walk(s, diagonalSteps, allSquares) | walk(s, straightSteps, allSquares)
		bishopRays[s], rookRays[s] = walk(s, diagonalSteps, 0), walk(s, straightSteps, 0)
		bishopSliders[s], offset = newSlider(s, diagonalSteps, bishopFactors[s], offset)
		rookSliders[s], offset = newSlider(s, straightSteps, rookFactors[s], offset)
	}
	for a := range NoSquare {
		fillLines(a, BishopAttacks)
		fillLines(a, RookAttacks)
	}
}

// newSlider fills the part of sliderAttacks that starts at offset, and returns where it ends.
func newSlider(s Square, steps []step, factor, offset Bitboard) (slider, Bitboard) {
	// A man on the last square of a ray blocks nothing.
	edges := (rank1|rank8)&^(rank1<<(8*s.Rank())) | (fileA|fileH)&^(fileA<<s.File())
	blockers := walk(s, steps, 0) &^ edges
	sl := slider{blockers: blockers, factor: factor, offset: offset, shift: uint8(64 - blockers.Count())}
	for subset := blockers; ; subset = (subset - 1) & blockers {
		sliderAttacks[sl.index(subset)] = walk(s, steps, subset)
		if subset == 0 {
			return sl, offset + 1<<blockers.Count()
		}
	}
}

func fillLines(a Square, attacks func(Square, Bitboard) Bitboard) {
	for ray := attacks(a, 0); ray != 0; ray = ray.Rest() {
		b := ray.First()
		ends := a.Bitboard() | b.Bitboard()
		between[a][b] = attacks(a, ends) & attacks(b, ends)
		line[a][b] = attacks(a, 0)&attacks(b, 0) | ends
	}
}
