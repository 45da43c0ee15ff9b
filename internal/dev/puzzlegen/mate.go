package puzzlegen

import (
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
)

const longestMate = 3

// mater looks for mates with no pruning. It tries either every move of the winner's, or only the checks.
type mater struct{ onlyChecks bool }

var byChecks, byAnyMove = mater{onlyChecks: true}, mater{}

// proveMate makes a puzzle of a mate by checks, if no quiet move mates as fast.
func (g *Generator) proveMate(before chess.Position, lead chess.Move, checks []chess.Move) (puzzle.Puzzle, bool) {
	p, err := puzzle.New(before, lead, checks)
	if err != nil || !g.wants(p) {
		return p, false
	}
	if p, err = puzzle.New(before, lead, byAnyMove.onlyMate(before.Play(lead))); err != nil {
		return p, false
	}
	// It is unfair to call a slower mate wrong, so there should be none in sight.
	const nodes = 10_000
	line := p.Line()
	for ply := 0; ply < len(line.Moves)-1; ply += 2 {
		if best := g.look(line.Positions[ply], nodes, 2); len(best) < 2 || best[1].Score.Mate > 0 {
			return p, false
		}
	}
	return p, true
}

// onlyMate returns the fastest mate against the longest defence, if the winner has just one way until
// the last move. Otherwise it is nil.
func (t mater) onlyMate(p chess.Position) (line []chess.Move) {
	steps := t.fastest(&p, longestMate)
	if steps == 0 {
		return nil
	}
	var keys []chess.Move
	for _, m := range p.LegalMoves() {
		if t.forcesMate(&p, m, steps) {
			keys = append(keys, m)
		}
	}
	if steps == 1 {
		return []chess.Move{plainest(keys)}
	}
	if len(keys) != 1 {
		return nil
	}
	p.Apply(keys[0])
	taken := chess.NoPieceType
	for _, reply := range p.LegalMoves() {
		next := p.Play(reply)
		if t.fastest(&next, steps-1) < steps-1 {
			continue
		}
		// Of equal defences, a solver wants to see the one that takes the most.
		if rest := t.onlyMate(next); rest != nil && (line == nil || p.Captured(reply) > taken) {
			line, taken = append([]chess.Move{keys[0], reply}, rest...), p.Captured(reply)
		}
	}
	return line
}

// plainest promotes to a queen where that mates too.
func plainest(mates []chess.Move) chess.Move {
	choice := mates[0]
	for _, m := range mates {
		if choice.Promotion() != chess.NoPieceType && (m.Promotion() == chess.NoPieceType || m.Promotion() == chess.Queen) {
			choice = m
		}
	}
	return choice
}

// fastest returns in how many moves the side to move mates, or 0 if it needs more than limit.
func (t mater) fastest(p *chess.Position, limit int) int {
	for steps := 1; steps <= limit; steps++ {
		if t.canMate(p, steps) {
			return steps
		}
	}
	return 0
}

func (t mater) canMate(p *chess.Position, steps int) bool {
	var room [usualMoves]chess.Move
	for _, m := range p.AppendLegalMoves(room[:0]) {
		if t.forcesMate(p, m, steps) {
			return true
		}
	}
	return false
}

// usualMoves is room for the moves of nearly any position, on the stack.
const usualMoves = 80

// forcesMate reports whether m mates within steps moves, itself included, whatever the defence.
func (t mater) forcesMate(p *chess.Position, m chess.Move, steps int) bool {
	after := p.Play(m)
	if (steps == 1 || t.onlyChecks) && !after.InCheck() {
		return false
	}
	var room [usualMoves]chess.Move
	replies := after.AppendQuietMoves(after.AppendNoisyMoves(room[:0])) // A capture refutes soonest.
	if len(replies) == 0 || steps == 1 {
		return len(replies) == 0 && after.InCheck()
	}
	for _, reply := range replies {
		if next := after.Play(reply); !t.canMate(&next, steps-1) {
			return false
		}
	}
	return true
}
