package lessons

import (
	"slices"
	"strings"

	"github.com/chessroom/chessroom/chess"
)

// unsaid drops the marks that a typed move may have or lack.
var unsaid = strings.NewReplacer("x", "", "-", "", "=", "", "+", "", "#", "", "!", "", "?", "", " ", "", "0", "o")

// readMove returns the offered move that text names. chess.ParseSAN will not do, as it needs two
// kings and knows only legal moves.
func readMove(t table, text string) (move, error) {
	name := unsaid.Replace(strings.ToLower(text))
	var proper, loose []move
	for _, m := range t.offered() {
		if m.uci() == name {
			return m, nil
		}
		names := spellings(t.men()[m.from].Type(), m)
		switch {
		case m.promotion == chess.NoPieceType && slices.Contains(names, name):
			proper = append(proper, m)
		case m.promotion != chess.NoPieceType && slices.Contains(names, name):
			return move{}, chess.ErrNeedsPromotion
		case slices.ContainsFunc(names, func(n string) bool { return n+string(pieceLetters[m.promotion]) == name }):
			proper = append(proper, m)
		case m.to.String() == name:
			loose = append(loose, m) // A beginner names the square, and not the piece.
		}
	}
	if len(proper) == 0 {
		proper = loose
	}
	switch len(proper) {
	case 0:
		return move{}, chess.ErrIllegalMove
	case 1:
		return proper[0], nil
	default:
		return move{}, chess.ErrAmbiguousMove
	}
}

// spellings returns the ways to write a move, in lower case, without marks or a promotion's piece.
func spellings(kind chess.PieceType, m move) []string {
	from, to, letter := m.from.String(), m.to.String(), string(pieceLetters[kind])
	names := []string{from + to, letter + to, letter + from + to, letter + from[:1] + to, letter + from[1:] + to}
	switch {
	case kind == chess.Pawn && from[0] == to[0]:
		return append(names, to)
	case kind == chess.Pawn:
		return append(names, from[:1]+to)
	case kind == chess.King && m == shortCastling.king:
		return append(names, "oo")
	case kind == chess.King && m == longCastling.king:
		return append(names, "ooo")
	default:
		return names
	}
}
