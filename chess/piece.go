package chess

import (
	"fmt"
	"strings"
)

// Color is a side.
type Color uint8

// The two sides.
const (
	White Color = iota
	Black
)

// Other returns the opposing side.
func (c Color) Other() Color { return c ^ 1 }

// String returns "white" or "black".
func (c Color) String() string {
	if c == White {
		return "white"
	}
	return "black"
}

// MarshalText writes the color as String does.
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads "white" or "black".
func (c *Color) UnmarshalText(text []byte) error {
	switch string(text) {
	case "white":
		*c = White
	case "black":
		*c = Black
	default:
		return fmt.Errorf("unknown color %q: want white or black", text)
	}
	return nil
}

// PieceType is a kind of piece, of either color.
type PieceType uint8

// The kinds of piece.
const (
	NoPieceType PieceType = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King
)

// String returns the English name in lower case, such as "knight".
func (t PieceType) String() string {
	return [8]string{"none", "pawn", "knight", "bishop", "rook", "queen", "king"}[t&7]
}

// Piece is a kind of piece with its color. Every Piece is less than 16.
type Piece uint8

// NoPiece stands on an empty square.
const NoPiece Piece = 0

// pieceLetters holds the FEN letter of each Piece.
const pieceLetters = "-PNBRQK--pnbrqk-"

// NewPiece returns side c's piece of kind t.
func NewPiece(c Color, t PieceType) Piece { return Piece(c)<<3 | Piece(t) }

// Color returns the piece's side. It has no meaning for NoPiece.
func (p Piece) Color() Color { return Color(p >> 3 & 1) }

// Type returns the kind of piece, which is NoPieceType for NoPiece.
func (p Piece) Type() PieceType { return PieceType(p & 7) }

// String returns the FEN letter, in upper case for White, or "-" for NoPiece.
func (p Piece) String() string { return pieceLetters[p&15:][:1] }

// pieceFromLetter returns the piece that a FEN letter names, or NoPiece.
func pieceFromLetter(letter rune) Piece {
	return Piece(max(0, strings.IndexRune(pieceLetters, letter)))
}
