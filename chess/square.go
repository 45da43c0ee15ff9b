package chess

// Square is one of the 64 squares: a1 is 0, b1 is 1 and h8 is 63.
type Square uint8

// NoSquare is the absence of a square.
const NoSquare Square = 64

// NewSquare returns the square on a file and a rank, both counted from 0.
func NewSquare(file, rank int) Square { return Square(rank*8 + file) }

// File returns 0 for the a-file to 7 for the h-file.
func (s Square) File() int { return int(s & 7) }

// Rank returns 0 for the first rank to 7 for the eighth.
func (s Square) Rank() int { return int(s >> 3) }

// Relative returns the square as side c sees it: unchanged for White, with ranks mirrored for Black.
func (s Square) Relative(c Color) Square { return s ^ Square(56*c) }

// Bitboard returns the set that holds only s.
func (s Square) Bitboard() Bitboard { return 1 << (s & 63) }

// String returns the square's name, such as "e4", or "-" for NoSquare.
func (s Square) String() string { return string(s.appendName(nil)) }

func (s Square) appendName(dst []byte) []byte {
	if s >= NoSquare {
		return append(dst, '-')
	}
	return append(dst, s.fileLetter(), s.rankDigit())
}

func (s Square) fileLetter() byte { return 'a' + byte(s&7) }
func (s Square) rankDigit() byte  { return '1' + byte(s>>3) }

// parseSquare returns the square with a name such as "e4", or NoSquare.
func parseSquare(name string) Square {
	if len(name) != 2 || !isFile(name[0]) || !isRank(name[1]) {
		return NoSquare
	}
	return NewSquare(int(name[0]-'a'), int(name[1]-'1'))
}

func isFile(c byte) bool { return 'a' <= c && c <= 'h' }
func isRank(c byte) bool { return '1' <= c && c <= '8' }
