package chess

import (
	"fmt"

	"github.com/chessroom/chessroom/internal/words"
)

// Errors from reading a move. ErrAmbiguousMove and ErrNeedsPromotion are each also ErrIllegalMove.
var (
	ErrIllegalMove    = words.Error("move.illegal", "illegal move")
	ErrAmbiguousMove  = words.Refuse(ErrIllegalMove, words.New("move.ambiguous", "more than one piece can move there"))
	ErrNeedsPromotion = words.Refuse(ErrIllegalMove, words.New("move.needsPromotion", "name the piece to promote to"))
)

// Move is a move in some position. Get one from the position's list of legal moves or its Parse
// methods. The number is no storage format: store UCI.
type Move uint16

// A Move holds its origin in bits 0 to 5, its destination in bits 6 to 11, and above them either
// the piece that it promotes to or one of these flags.
const (
	enPassantFlag Move = 8 << 12
	castlingFlag  Move = 9 << 12
	flagMask      Move = 15 << 12
)

const (
	// NoMove is the absence of a move.
	NoMove Move = 0
	// NullMove passes the turn, as searches and annotators do. It is never legal, but it can be
	// played and written whenever the side to move is not in check.
	NullMove Move = 1<<6 | 1
)

func newMove(from, to Square) Move { return Move(from) | Move(to)<<6 }

func (m Move) promoting(t PieceType) Move { return m | Move(t)<<12 }

// From returns the square that the piece leaves: the king's, in castling.
func (m Move) From() Square { return Square(m & 63) }

// To returns the square that the piece goes to. In castling it is the square that the rook starts
// on, in both variants.
func (m Move) To() Square { return Square(m >> 6 & 63) }

// Promotion returns what the pawn becomes, or NoPieceType.
func (m Move) Promotion() PieceType {
	if m >= enPassantFlag {
		return NoPieceType
	}
	return PieceType(m >> 12)
}

// IsCastling reports whether the move castles.
func (m Move) IsCastling() bool { return m&flagMask == castlingFlag }

// IsEnPassant reports whether the move captures en passant.
func (m Move) IsEnPassant() bool { return m&flagMask == enPassantFlag }

// String returns the move as UCI does in Chess960. [Position.UCI] knows the variant.
func (m Move) String() string { return string(m.appendUCI(nil, Chess960)) }

// ParseMove returns the legal move that text names, in UCI or in anything that ParseSAN reads.
func (p *Position) ParseMove(text string) (Move, error) {
	if looksLikeUCI(text) {
		return p.ParseUCI(text)
	}
	return p.ParseSAN(text)
}

// moveError quotes the text that could not be read, cut short if it is far too long for a move.
func moveError(cause error, text string) error { return fmt.Errorf("%w: %.24q", cause, text) }
