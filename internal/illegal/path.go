package illegal

import (
	"cmp"
	"strings"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

// explainPath returns nil if the piece could make the move, were it not for its king.
func explainPath(p *chess.Position, from, to chess.Square) *Explanation {
	piece := typeAt(p, from)
	if !reach(p, from).Has(to) {
		return because(words.New("illegal.pattern", "a %s does not move that way", words.Arg("piece", piece)))
	}
	if piece != chess.Knight {
		for _, s := range line(from, to) {
			if s != to && p.Occupied().Has(s) {
				return because(words.New("illegal.blocked", "a %s cannot jump over another piece", words.Arg("piece", piece))).at(s)
			}
		}
	}
	switch advances := from.File() == to.File(); {
	case p.ByColor(p.Turn()).Has(to):
		return because(words.New("illegal.ownPiece", "one of your own pieces is on that square")).at(to)
	case piece == chess.Pawn && advances && p.Occupied().Has(to):
		return because(words.New("illegal.pawnBlocked", "a pawn cannot capture straight ahead")).at(to)
	case piece == chess.Pawn && !advances && !p.Occupied().Has(to) && !isEnPassant(p, from, to):
		return because(words.New("illegal.nothingToTake", "a pawn moves diagonally only to capture"))
	default:
		return nil
	}
}

// reach is where the piece on a square could move or capture, on an empty board.
func reach(p *chess.Position, from chess.Square) chess.Bitboard {
	switch side := p.Turn(); typeAt(p, from) {
	case chess.Pawn:
		ahead := from.Bitboard().Forward(side)
		if from.Relative(side).Rank() == 1 {
			ahead |= ahead.Forward(side)
		}
		return ahead | chess.PawnAttacks(side, from)
	case chess.Knight:
		return chess.KnightAttacks(from)
	case chess.Bishop:
		return chess.BishopAttacks(from, 0)
	case chess.Rook:
		return chess.RookAttacks(from, 0)
	case chess.Queen:
		return chess.BishopAttacks(from, 0) | chess.RookAttacks(from, 0)
	default:
		return chess.KingAttacks(from)
	}
}

// line returns the squares after from, up to and with to, along a rank, a file or a diagonal.
func line(from, to chess.Square) (squares []chess.Square) {
	for s := from; s != to; squares = append(squares, s) {
		s = chess.NewSquare(s.File()+cmp.Compare(to.File(), s.File()), s.Rank()+cmp.Compare(to.Rank(), s.Rank()))
	}
	return squares
}

// fenField is how this package learns the rights that a position does not export.
func fenField(p *chess.Position, n int) string { return strings.Fields(p.FEN())[n] }

const (
	castlingField  = 2
	enPassantField = 3
)

func isEnPassant(p *chess.Position, from, to chess.Square) bool {
	return typeAt(p, from) == chess.Pawn && fenField(p, enPassantField) == to.String()
}
