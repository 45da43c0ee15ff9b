package review

import (
	"cmp"
	"slices"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

var drawReasons = map[chess.Ending]*words.Phrase{
	chess.Stalemate:    words.New("reason.stalemate", "gives stalemate"),
	chess.Insufficient: words.New("reason.insufficient", "leaves too little on the board for a mate"),
	chess.Threefold:    words.New("reason.threefold", "draws by repetition"),
	chess.Fifty:        words.New("reason.fifty", "draws by the fifty-move rule"),
}

// reason says what was wrong with a marked move, or returns nil unless the lines prove something.
func (s *step) reason() *words.Phrase { return cmp.Or(s.finalReason(), s.materialReason()) }

// confirmedReason leaves out a loss of material that only one search has seen. The later moves of a
// line are searched least, and a mate or a draw is certain where such a loss is not.
func (s *step) confirmedReason() *words.Phrase {
	if reason := s.reason(); reason != nil && slices.Contains(s.suspected, reason.Text) {
		return reason
	}
	return s.finalReason()
}

// finalReason is one that ends the game.
func (s *step) finalReason() *words.Phrase {
	switch allowed, missed := s.allowedMate(), s.missedMate(); {
	case allowed > 0:
		return words.New("reason.allowsMate", "allows mate in %d", words.Arg("moves", allowed))
	case drawReasons[s.after.ending] != nil:
		return drawReasons[s.after.ending]
	case missed > 0:
		return words.New("reason.missesMate", "misses mate in %d", words.Arg("moves", missed))
	}
	return nil
}

func (s *step) materialReason() *words.Phrase {
	mover := s.position.Turn()
	best, played := playOut(s.position, s.best.PV), playOut(s.position, s.played.PV)
	// Material is the reason only as far as the two lines differ in it, and only if it accounts for a
	// fair part of the damage: a pawn that falls during a mating attack explains nothing.
	difference := best.settled(mover) - played.settled(mover)
	const cpPerPoint = 400
	if difference <= 0 || s.best.Score.CP-s.played.Score.CP > cpPerPoint*difference {
		return nil
	}
	switch losesLater := played.wins(3) && played.victim(3) != chess.Pawn; {
	case played.wins(1) && (played.victim(1) != chess.Pawn || !losesLater):
		return words.New("reason.hangs", "leaves the %v on %v to be taken",
			words.Arg("piece", played.victim(1)), words.Arg("square", played.victimSquare(1)))
	case best.wins(0) && best.moves[0].To() != played.moves[0].To():
		return words.New("reason.missesCapture", "misses the chance to take the %v on %v",
			words.Arg("piece", best.victim(0)), words.Arg("square", best.victimSquare(0)))
	case losesLater:
		return words.New("reason.allowsTactic", "allows %s, after which the %v is lost",
			words.Arg("move", played.san(1)), words.Arg("piece", played.victim(3)))
	case best.wins(2) && best.victim(2) != chess.Pawn:
		return words.New("reason.missesTactic", "misses %s, which wins the %v",
			words.Arg("move", best.san(0)), words.Arg("piece", best.victim(2)))
	}
	return nil
}

// points are the values that every learner is taught.
var points = [...]int{chess.Pawn: 1, chess.Knight: 3, chess.Bishop: 3, chess.Rook: 5, chess.Queen: 9}

// playedLine is a line with its positions: the one before each move, and the last.
type playedLine struct {
	moves     []chess.Move
	positions []chess.Position
}

func playOut(p chess.Position, moves []chess.Move) playedLine {
	l := playedLine{moves: moves[:min(len(moves), 1+shownPlies)], positions: []chess.Position{p}}
	for _, m := range l.moves {
		p.Apply(m)
		l.positions = append(l.positions, p)
	}
	return l
}

func (l playedLine) san(ply int) string { return l.positions[ply].SAN(l.moves[ply]) }

func (l playedLine) victim(ply int) chess.PieceType {
	if ply >= len(l.moves) || l.moves[ply] == chess.NullMove {
		return chess.NoPieceType
	}
	return l.positions[ply].Captured(l.moves[ply])
}

func (l playedLine) victimSquare(ply int) chess.Square {
	m := l.moves[ply]
	if m.IsEnPassant() {
		return chess.NewSquare(m.To().File(), m.From().Rank())
	}
	return m.To()
}

// gain is the points by which side's material has improved after some plies.
func (l playedLine) gain(side chess.Color, plies int) (total int) {
	start, now := &l.positions[0], &l.positions[plies]
	for t := chess.Pawn; t <= chess.Queen; t++ {
		lead := func(p *chess.Position) int { return p.Pieces(side, t).Count() - p.Pieces(side.Other(), t).Count() }
		total += points[t] * (lead(now) - lead(start))
	}
	return total
}

// settled is side's gain after the line's last quiet move, since it may break off in an exchange.
func (l playedLine) settled(side chess.Color) int {
	plies := len(l.moves)
	for plies > 1 && l.victim(plies-1) != chess.NoPieceType {
		plies--
	}
	return l.gain(side, plies)
}

// wins reports whether the move at a ply is a capture that puts its side ahead, compared with the
// start of the line, and whether it stays ahead: after the reply, after each of its later moves, and
// once the line has settled. A piece must bring at least two points, as a rook for a knight does.
func (l playedLine) wins(ply int) bool {
	victim := l.victim(ply)
	if victim == chess.NoPieceType || ply+1 >= len(l.moves) {
		return false
	}
	side, needed := l.positions[ply].Turn(), min(2, points[victim])
	if l.settled(side) < needed {
		return false
	}
	if l.moves[ply+1].To() == l.moves[ply].To() && l.gain(side, ply+2) < needed && !l.recapturedAgain(ply, victim) {
		return false
	}
	for plies := ply + 1; plies <= len(l.moves); plies += 2 {
		if l.gain(side, plies) < needed {
			return false
		}
	}
	return true
}

// recapturedAgain reports whether a capture is followed by an even trade on its square, as when a
// piece is attacked twice and defended once.
func (l playedLine) recapturedAgain(ply int, victim chess.PieceType) bool {
	side := l.positions[ply].Turn()
	return l.victim(ply+2) != chess.NoPieceType && l.moves[ply+2].To() == l.moves[ply].To() &&
		l.gain(side, ply+3)-l.gain(side, ply) <= points[victim]
}
