package lessons

import (
	"fmt"
	"slices"

	"github.com/chessroom/chessroom/chess"
)

// A game is an exercise in a real position, with White to move.
type game struct {
	goal     Goal
	position chess.Position
}

// A castling is the two moves that it is made of.
type castling struct {
	king, rook move
	between    chess.Bitboard
}

var (
	shortCastling = castling{moveNamed("e1g1"), moveNamed("h1f1"), setOf([]string{"f1", "g1"})}
	longCastling  = castling{moveNamed("e1c1"), moveNamed("a1d1"), setOf([]string{"b1", "c1", "d1"})}
)

func moveNamed(uci string) move {
	m := move{from: squareNamed(uci[:2]), to: squareNamed(uci[2:4])}
	if len(uci) > 4 {
		m.promotion = chess.PieceType(slices.Index([]byte(pieceLetters), uci[4]))
	}
	return m
}

func newGame(e Exercise) (table, []Frame) {
	p, err := chess.ParseFEN(e.FEN, chess.Standard)
	if err != nil {
		panic(fmt.Errorf("course.json: %s: %w", e.ID, err))
	}
	frames := []Frame{{FEN: p.FEN(), Check: p.InCheck()}}
	if e.Lead != "" {
		lead, err := p.ParseUCI(e.Lead)
		if err != nil {
			panic(fmt.Errorf("course.json: %s: %w", e.ID, err))
		}
		frames = append(frames, advance(&p, lead))
	}
	return game{e.Goal, p}, frames
}

// advance plays m in p, and returns the frame that shows it.
func advance(p *chess.Position, m chess.Move) Frame {
	f := Frame{Move: p.UCI(m), Piece: p.PieceAt(m.From()).Type().String(), Takes: kindName(p.Captured(m))}
	p.Apply(m)
	f.FEN, f.Check = p.FEN(), p.InCheck()
	return f
}

func (g game) men() *board {
	b := boardOf(&g.position)
	return &b
}

func (g game) draw(s *Scene) {
	if g.goal == GoalWin && s.Answer.Verdict != Solved {
		s.Box = namesOf(box(&g.position))
	}
}

// offered has illegal moves where telling them from the legal ones is the task.
func (g game) offered() (moves []move) {
	p := &g.position
	if g.goal == GoalSafe && p.InCheck() {
		return g.men().moves(0)
	}
	for _, m := range p.LegalMoves() {
		if g.goal != GoalCastle || !m.IsCastling() {
			moves = append(moves, moveNamed(p.UCI(m)))
		}
	}
	for _, c := range []castling{shortCastling, longCastling} {
		if g.goal == GoalCastle && p.Pieces(chess.White, chess.Rook).Has(c.rook.from) && p.Occupied()&c.between == 0 {
			moves = append(moves, c.king)
		}
	}
	return moves
}

func (g game) hint() (move, bool) {
	if g.goal == GoalWin {
		return moveNamed(g.position.UCI(quickestAttack(&g.position))), true
	}
	return solvingMove(g)
}

func (g game) try(tried move) (table, Answer) {
	m, err := g.position.ParseUCI(tried.uci())
	if err != nil {
		return g, g.forbid(tried)
	}
	p := &g.position // It is a copy.
	a := Answer{Verdict: Solved, Frames: []Frame{advance(p, m)}}
	switch {
	case g.goal == GoalCastle && !m.IsCastling():
		a.Verdict = NotCastling
	case g.goal == GoalEnPassant && !m.IsEnPassant():
		a.Verdict = NotEnPassant
	case g.goal == GoalCheck && !p.InCheck():
		a.Verdict = NoCheck
	case g.goal == GoalCheck, g.goal == GoalSafe:
		a.Attacks = checks(p)
		a.punish(boardOf(p))
	case g.goal == GoalMate, g.goal == GoalStalemate, g.goal == GoalWin:
		g.defend(&a)
	}
	return g, a
}

// forbid shows why an offered move is illegal.
func (g game) forbid(m move) Answer {
	b, king := g.men(), g.position.King(chess.White)
	if g.goal != GoalCastle {
		if m.from == king {
			king = m.to
		}
		next, frame := b.after(m), b.frame(m)
		frame.Check = true
		return Answer{Verdict: InCheck, Frames: []Frame{frame}, Attacks: ucis(next.attacksOn(king, chess.Black))}
	}
	a := Answer{Verdict: CastleMoved, Frames: []Frame{{FEN: g.position.FEN(), Check: g.position.InCheck()}}}
	for s := min(m.from, m.to); s <= max(m.from, m.to); s++ {
		a.Attacks = append(a.Attacks, ucis(b.attacksOn(s, chess.Black))...)
	}
	if len(a.Attacks) > 0 {
		a.Verdict = CastleAttacked
	}
	return a
}

// defend makes Black's reply, if there is one, and judges White's move by it.
func (g *game) defend(a *Answer) {
	p := &g.position
	replies, check := p.LegalMoves(), p.InCheck()
	if len(replies) == 0 || check && g.goal == GoalStalemate {
		a.Attacks = checks(p)
		if len(replies) == 0 {
			a.Barred = namesOf(chess.KingAttacks(p.King(chess.Black)) &^ p.ByColor(chess.Black))
		}
		if check && g.goal == GoalStalemate {
			a.Verdict = GaveCheck
		} else if !check && g.goal != GoalStalemate {
			a.Verdict = Stalemated
		}
		return
	}
	if !check && g.goal == GoalMate {
		a.Verdict = NoCheck
		return
	}

	reply := slices.MaxFunc(replies, func(x, y chess.Move) int { return worth[p.Captured(x)] - worth[p.Captured(y)] })
	switch {
	case p.Captured(reply) != chess.NoPieceType:
		a.Verdict = Taken
	case g.goal == GoalWin:
		a.Verdict, reply = Onward, longestDefence(p)
	case g.goal == GoalStalemate:
		a.Verdict = StillMoves
	case reply.From() == p.King(chess.Black):
		a.Verdict = KingRuns
	default:
		a.Verdict = CheckBlocked
	}
	if a.Verdict != Onward {
		a.Attacks = []string{p.UCI(reply)[:4]}
	}
	a.Frames = append(a.Frames, advance(p, reply))
}

// checks returns the attacks on Black's king.
func checks(p *chess.Position) []string {
	b := boardOf(p)
	return ucis(b.attacksOn(p.King(chess.Black), chess.White))
}
