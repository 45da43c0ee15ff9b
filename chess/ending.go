package chess

// Ending is the way in which a game has ended by itself.
type Ending uint8

// The endings. Where several apply, the first of them counts.
const (
	Ongoing      Ending = iota
	Checkmate           // The side to move has lost.
	Stalemate           // The side to move has no legal move and is not in check.
	Insufficient        // Neither side has the men to mate.
	Threefold           // The position has occurred three times.
	Fifty               // Fifty moves by each side have passed without a capture or a pawn move.
)

// String returns the constant's name in lower case.
func (e Ending) String() string {
	return [...]string{"ongoing", "checkmate", "stalemate", "insufficient", "threefold", "fifty"}[e]
}

// Ending judges the current position. A draw does not stop Play, since old games and some
// tournaments go on past one, and it is not remembered once play has moved on.
func (g *Game) Ending() Ending {
	p := &g.current
	switch canMove := p.hasLegalMove(); {
	case !canMove && p.InCheck():
		return Checkmate
	case !canMove:
		return Stalemate
	case !p.CanMate(White) && !p.CanMate(Black):
		return Insufficient
	case g.occurrences() >= 3:
		return Threefold
	case p.halfMoveClock >= 100:
		return Fifty
	}
	return Ongoing
}

// occurrences counts the times that the current position has been on the board.
func (g *Game) occurrences() int {
	count, now := 0, len(g.keys)-1
	for i := now; i >= max(0, now-g.current.HalfMoveClock()); i -= 2 {
		if g.keys[i] == g.current.key {
			count++
		}
	}
	return count
}

func (p *Position) hasLegalMove() bool {
	var buf [MaxMoves]Move
	return len(p.AppendLegalMoves(buf[:0])) > 0
}

// CanMate reports whether side c could mate if the opponent helped, judging by material alone. If
// it could not, the opponent's running out of time is a draw (FIDE article 6.9).
func (p *Position) CanMate(c Color) bool {
	ours, theirs := p.ByColor(c)&^p.byType[King], p.ByColor(c.Other())&^p.byType[King]
	knights, bishops := p.byType[Knight], p.byType[Bishop]
	switch {
	case ours == 0:
		return false
	case ours&^(knights|bishops) != 0:
		return true
	case ours&knights != 0:
		// A lone knight needs an enemy man to hem the king in; a queen there could always take it.
		return ours.Rest() != 0 || theirs&^p.byType[Queen] != 0
	}
	// Bishops of one color need a man on the other color that can neither take them nor step between.
	return bishops&darkSquares != 0 && bishops&^darkSquares != 0 || p.byType[Pawn]|knights != 0
}
