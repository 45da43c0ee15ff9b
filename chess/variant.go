package chess

import "github.com/chessroom/chessroom/internal/words"

// Variant is a set of rules. The two differ only in where castling may start from, and in how UCI
// writes it.
type Variant uint8

// The variants.
const (
	Standard Variant = iota
	Chess960
)

// ParseVariant reads "standard" or "chess960".
func ParseVariant(name string) (Variant, error) {
	switch name {
	case "standard":
		return Standard, nil
	case "chess960":
		return Chess960, nil
	}
	return Standard, words.New("chess.unknownVariant", "unknown variant %q: want standard or chess960", words.Arg("text", name))
}

// String returns "standard" or "chess960".
func (v Variant) String() string {
	if v == Chess960 {
		return "chess960"
	}
	return "standard"
}

// MarshalText writes the variant as String does.
func (v Variant) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads what ParseVariant reads.
func (v *Variant) UnmarshalText(text []byte) error {
	parsed, err := ParseVariant(string(text))
	if err == nil {
		*v = parsed
	}
	return err
}

// Start returns the position in which standard chess begins.
func Start() Position {
	return startFrom([8]PieceType{Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook}, Standard)
}

// Start960 returns the Chess960 start position with Scharnagl's number n, taken modulo 960.
// Number 518 is the usual arrangement.
func Start960(n int) Position {
	n = (n%960 + 960) % 960
	var row [8]PieceType
	// place puts a piece on the first empty file after skipping some empty ones.
	place := func(t PieceType, skip int) {
		for file := range row {
			if row[file] == NoPieceType {
				if skip == 0 {
					row[file] = t
					return
				}
				skip--
			}
		}
	}
	row[n%4*2+1], row[n/4%4*2] = Bishop, Bishop
	place(Queen, n/16%6)
	knights := [10][2]int{{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2}, {1, 3}, {1, 4}, {2, 3}, {2, 4}, {3, 4}}[n/96]
	place(Knight, knights[1])
	place(Knight, knights[0])
	place(Rook, 0)
	place(King, 0)
	place(Rook, 0)
	return startFrom(row, Chess960)
}

func startFrom(row [8]PieceType, v Variant) Position {
	p := Position{variant: v, enPassant: NoSquare, fullMove: 1}
	for file, t := range row {
		for c := White; c <= Black; c++ {
			p.put(NewPiece(c, t), NewSquare(file, 0).Relative(c))
			p.put(NewPiece(c, Pawn), NewSquare(file, 1).Relative(c))
		}
	}
	p.toggleCastling(p.byType[Rook])
	return p
}
