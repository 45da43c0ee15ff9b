// Package eval judges a position without searching it.
package eval

import "github.com/chessroom/chessroom/chess"

// Limit bounds every evaluation, and keeps it clear of the search's mate scores.
const Limit = 20000

// Evaluator evaluates positions. The zero value is ready; NewCached gives a faster one for
// searches. It is not safe for concurrent use.
type Evaluator struct {
	pos      *chess.Position
	occupied chess.Bitboard
	sides    [2]side
	cache    *pawnCache
	trace    *Trace
}

// side is what is known so far of one color.
type side struct {
	color  chess.Color
	king   chess.Square
	mirror chess.Square // Turns a square into its index in the placement tables.

	men, pawns chess.Bitboard
	kingZone   chess.Bitboard
	attacks    [chess.King + 1]chess.Bitboard // By the attacker's kind.
	attacked   chess.Bitboard
	twice      chess.Bitboard // Attacked by two men or more.

	score  Score
	danger Score // To the other king.
}

// NewCached returns an Evaluator that remembers pawn structures. Its results are the same.
func NewCached() *Evaluator { return &Evaluator{cache: new(pawnCache)} }

// Evaluate returns the value of p in centipawns, for the side to move.
func (e *Evaluator) Evaluate(p *chess.Position) int {
	e.pos, e.occupied = p, p.Occupied()
	white, black := &e.sides[chess.White], &e.sides[chess.Black]
	white.begin(p, chess.White)
	black.begin(p, chess.Black)

	passers := e.pawnsAndKings(white, black)
	e.pieces(white, black)
	e.pieces(black, white)
	// The rest needs both sides' attacks.
	e.kingAttack(white, black)
	e.kingAttack(black, white)
	e.threats(white, black)
	e.threats(black, white)
	e.passedPawns(white, black, passers&white.pawns)
	e.passedPawns(black, white, passers&black.pawns)
	e.add(&e.sides[p.Turn()&1], tempo, 1)

	value := e.blend(white.score + attackBonus(white.danger) - black.score - attackBonus(black.danger))
	if p.Turn() == chess.Black {
		return -value
	}
	return value
}

func (s *side) begin(p *chess.Position, c chess.Color) {
	s.color, s.king, s.men, s.pawns = c, p.King(c), p.ByColor(c), p.Pieces(c, chess.Pawn)
	s.mirror = mirror(c, s.king)
	s.kingZone = kingZones[s.king&63]
	ahead, byKing := s.pawns.Forward(c), chess.KingAttacks(s.king)
	byPawn := west(ahead) | east(ahead)
	s.attacks = [...]chess.Bitboard{chess.Pawn: byPawn, chess.King: byKing}
	s.attacked, s.twice = byPawn|byKing, west(ahead)&east(ahead)|byPawn&byKing
	s.score, s.danger = 0, 0
}

func mirror(c chess.Color, king chess.Square) chess.Square {
	if king.File() < 4 {
		return chess.Square(7).Relative(c)
	}
	return chess.Square(0).Relative(c)
}

func placementOf(t chess.PieceType, mirrored chess.Square) int {
	return placement + int(t-chess.Pawn)*64 + int(mirrored&63)
}

// add credits a side with n of a feature.
func (e *Evaluator) add(s *side, feature, n int) {
	s.score += weights[feature] * Score(n)
	if e.trace != nil {
		e.trace.Counts[s.color&1][feature] += n
	}
}

// addDanger is add for the features that endanger the other side's king.
func (e *Evaluator) addDanger(s *side, feature, n int) {
	s.danger += weights[feature] * Score(n)
	if e.trace != nil {
		e.trace.Counts[s.color&1][feature] += n
	}
}

// blend turns White's lead into one number, by the phase and the kind of ending.
func (e *Evaluator) blend(lead Score) int {
	phase := gamePhase(e.pos)
	value := taper(lead.Middle(), lead.End(), phase)
	strong, weak, sign := &e.sides[chess.White], &e.sides[chess.Black], 1
	if value < 0 || value == 0 && e.pos.Turn() == chess.Black {
		strong, weak, sign = weak, strong, -1
	}
	if e.isMating(strong, weak) {
		return sign * min(Limit, sign*value+e.matingProgress(strong, weak))
	}
	scale := weights[e.endingKind(strong, weak)]
	value = taper(lead.Middle()*scale.Middle(), lead.End()*scale.End(), phase) / FullScale
	return max(-Limit, min(Limit, value))
}

func gamePhase(p *chess.Position) int {
	minors := p.ByType(chess.Knight) | p.ByType(chess.Bishop)
	return min(FullPhase, minors.Count()+2*p.ByType(chess.Rook).Count()+4*p.ByType(chess.Queen).Count())
}
