// Package setup decides the rules for a position that comes without the name of a variant.
package setup

import (
	"strings"
	"unicode"

	"github.com/chessroom/chessroom/chess"
)

// Variant returns Chess960 for a FEN with castling rights that only make sense there, and which
// standard chess would drop. For any other text it returns Standard.
func Variant(fen string) chess.Variant {
	if !meansItsRights(fen) {
		return chess.Standard
	}
	standard, err := chess.ParseFEN(fen, chess.Standard)
	if err != nil {
		return chess.Standard
	}
	if shuffled, err := chess.ParseFEN(fen, chess.Chess960); err == nil && shuffled.FEN() != standard.FEN() {
		return chess.Chess960
	}
	return chess.Standard
}

// VariantOr returns the variant that was named, or if none was, that of the FEN.
func VariantOr(named *chess.Variant, fen string) chess.Variant {
	if named != nil {
		return *named
	}
	return Variant(fen)
}

// meansItsRights tells Chess960's castling rights from a careless KQkq in an ordinary position: they
// name the rooks' files, or nothing has moved yet.
func meansItsRights(fen string) bool {
	fields := strings.FieldsFunc(fen, func(r rune) bool { return r == '_' || unicode.IsSpace(r) })
	if len(fields) < 3 {
		return false
	}
	black, white, unmoved := strings.Cut(fields[0], "/pppppppp/8/8/8/8/PPPPPPPP/")
	return strings.ContainsAny(fields[2], "ABCDEFGHabcdefgh") || unmoved && !strings.ContainsAny(black+white, "12345678")
}
