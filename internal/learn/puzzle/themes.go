package puzzle

import "github.com/chessroom/chessroom/chess"

// Theme is an idea that a solution shows, under lichess's name for it.
type Theme string

// The themes.
const (
	MateIn1          Theme = "mateIn1"
	MateIn2          Theme = "mateIn2"
	MateIn3          Theme = "mateIn3"
	BackRankMate     Theme = "backRankMate"
	HangingPiece     Theme = "hangingPiece"
	Fork             Theme = "fork"
	Pin              Theme = "pin"
	Skewer           Theme = "skewer"
	DiscoveredAttack Theme = "discoveredAttack"
	Promotion        Theme = "promotion"
)

var themeRules = []struct {
	theme Theme
	shown func(Line) bool
}{
	{MateIn1, matesIn(1)},
	{MateIn2, matesIn(2)},
	{MateIn3, matesIn(3)},
	{BackRankMate, Line.matesOnBackRank},
	{HangingPiece, Line.takesHangingPiece},
	{Fork, atSomeMove(Line.forks)},
	{Pin, atSomeMove(Line.usesPin)},
	{Skewer, atSomeMove(Line.skewers)},
	{DiscoveredAttack, atSomeMove(Line.discovers)},
	{Promotion, atSomeMove(Line.promotes)},
}

// Themes returns every theme, in the order in which a puzzle lists its own.
func Themes() []Theme {
	all := make([]Theme, len(themeRules))
	for i, rule := range themeRules {
		all[i] = rule.theme
	}
	return all
}

func (l Line) themes() (shown []Theme) {
	for _, rule := range themeRules {
		if rule.shown(l) {
			shown = append(shown, rule.theme)
		}
	}
	return shown
}

func atSomeMove(shows func(l Line, ply int) bool) func(Line) bool {
	return func(l Line) bool {
		for ply := 0; ply < len(l.Moves); ply += 2 {
			if shows(l, ply) {
				return true
			}
		}
		return false
	}
}

func matesIn(steps int) func(Line) bool {
	return func(l Line) bool { return len(l.Moves) == 2*steps-1 && l.Mates() }
}

func (l Line) promotes(ply int) bool { return l.Moves[ply].Promotion() != chess.NoPieceType }

// matesOnBackRank: the king is mated along its first rank, behind its own men, whom nothing attacks.
func (l Line) matesOnBackRank() bool {
	end, loser := &l.Positions[len(l.Moves)], l.Solver().Other()
	king := end.King(loser)
	if !l.Mates() || king.Relative(loser).Rank() != 0 {
		return false
	}
	for ahead := chess.KingAttacks(king) & rank(king).Forward(loser); ahead != 0; ahead = ahead.Rest() {
		if !end.ByColor(loser).Has(ahead.First()) || attackers(end, l.Solver(), ahead.First()) != 0 {
			return false
		}
	}
	return attackers(end, l.Solver(), king)&rank(king) != 0
}

// takesHangingPiece: the first move takes a piece that nothing defends, and is not just a recapture or
// the start of an exchange.
func (l Line) takesHangingPiece() bool {
	before, m := &l.Positions[0], l.Moves[0]
	taken := before.Captured(m)
	if taken <= chess.Pawn || attackers(&l.Positions[1], l.Solver().Other(), m.To()) != 0 {
		return false
	}
	if l.Lead != chess.NoMove && l.Lead.To() == m.To() && worth[l.Start.Captured(l.Lead)] >= worth[taken] {
		return false
	}
	return len(l.Moves) < 3 || l.Gain(3) >= l.Gain(1)
}

// forks: the man that moves attacks two worthwhile targets, and next takes one of them.
func (l Line) forks(ply int) bool {
	if ply+2 >= len(l.Moves) {
		return false
	}
	after, at, next := &l.Positions[ply+1], l.Moves[ply].To(), l.Moves[ply+2]
	var targets chess.Bitboard
	for b := attacks(after, at) & after.ByColor(after.Turn()) &^ after.ByType(chess.Pawn); b != 0; b = b.Rest() {
		if threatens(after, at, b.First()) {
			targets |= b.First().Bitboard()
		}
	}
	return targets.Count() >= 2 && next.From() == at && targets.Has(next.To()) && l.takes(ply+2)
}

// skewers: a man is attacked along a line and steps aside, and the lesser one behind it is won.
func (l Line) skewers(ply int) bool {
	if ply < 2 || l.Positions[ply].Captured(l.Moves[ply]) <= chess.Pawn {
		return false
	}
	capture, flight, now := l.Moves[ply], l.Moves[ply-1], &l.Positions[ply]
	return between(capture.From(), capture.To()).Has(flight.From()) && flight.To() != capture.To() &&
		worthAt(now, flight.To()) > worthAt(now, capture.To()) && threatens(now, capture.From(), capture.To())
}

// discovers: the move uncovers a check, or an attack by a man that next takes what it was aimed at.
func (l Line) discovers(ply int) bool {
	m, after := l.Moves[ply], &l.Positions[ply+1]
	if m.IsCastling() {
		return false
	}
	if checkers := attackers(after, l.Solver(), after.King(after.Turn())); checkers&^m.To().Bitboard() != 0 {
		return checkers.Count() == 1 // A double check is an idea of its own.
	}
	if ply+2 >= len(l.Moves) || !l.takes(ply+2) {
		return false
	}
	next := l.Moves[ply+2]
	return next.From() != m.To() && next.To() != m.To() && next.To() != l.Moves[ply+1].To() &&
		between(next.From(), next.To()).Has(m.From())
}

// usesPin: a man that is pinned to its king cannot take the one that has moved, or flee from it.
func (l Line) usesPin(ply int) bool {
	after, at := &l.Positions[ply+1], l.Moves[ply].To()
	for b := after.ByColor(after.Turn()); b != 0; b = b.Rest() {
		man := b.First()
		pinner := pinnerOf(after, man)
		if pinner == chess.NoSquare {
			continue
		}
		if at != pinner && attacks(after, man).Has(at) && threatens(after, man, at) {
			return true
		}
		if ply+2 < len(l.Moves) && attacks(after, at).Has(man) && after.PieceAt(man).Type() != chess.Pawn && l.wins(ply+2, man, pinner) {
			return true
		}
	}
	return false
}

// wins reports whether the move at ply takes the pinned man with profit: where it stood, or where it
// has just taken its pinner.
func (l Line) wins(ply int, man, pinner chess.Square) bool {
	capture, reply := l.Moves[ply], l.Moves[ply-1]
	if reply.From() == man {
		return capture.To() == reply.To() && worthAt(&l.Positions[ply-1], man) > worthAt(&l.Positions[ply-1], pinner)
	}
	return capture.To() == man && pinnerOf(&l.Positions[ply], man) != chess.NoSquare
}

func (l Line) takes(ply int) bool {
	return l.Positions[ply].Captured(l.Moves[ply]) != chess.NoPieceType
}

// Gain returns the material, in pawns, that the solver has won once plies moves of the solution are played.
func (l Line) Gain(plies int) int {
	return Material(&l.Positions[plies], l.Solver()) - Material(&l.Positions[0], l.Solver())
}
