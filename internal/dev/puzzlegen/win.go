package puzzlegen

import (
	"slices"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
)

// What makes a move the only good one, in centipawns. The margins are wide, since a stronger engine
// must still agree.
const (
	winning = 210 // The move scores at least this,
	level   = 140 // the next best at most this,
	gap     = 260 // and they are this far apart.
)

const (
	longestWin = 3 // moves
	leastGain  = 2 // pawns
)

// scrutiny is the nodes of each search that a solver's move has to pass, cheapest first.
var scrutiny = []int64{5_000, 40_000}

// proveWin makes a puzzle that wins material, from the scout's line.
func (g *Generator) proveWin(before chess.Position, lead chess.Move, solution []chess.Move) (puzzle.Puzzle, bool) {
	if len(solution) > 1 { // The scout cannot tell which defence is best.
		const glanceNodes = 2000
		glance := g.look(before.Play(lead), glanceNodes, 1)[0]
		if glance.Score.CP < winning {
			return puzzle.Puzzle{}, false
		}
		solution = untilWon(before, lead, glance.PV)
	}
	p, err := puzzle.New(before, lead, solution)
	if err != nil || !g.wants(p) {
		return p, false
	}
	line := p.Line()
	for _, nodes := range scrutiny {
		for ply := 0; ply < len(solution); ply += 2 {
			best := g.look(line.Positions[ply], nodes, 2)
			if !standsAlone(best) || best[0].PV[0] != solution[ply] {
				return p, false
			}
			// The defence must be the best one too, and what is won must stay won.
			if !slices.Equal(untilWon(before, lead, slices.Concat(solution[:ply], best[0].PV)), solution) {
				return p, false
			}
		}
	}
	return p, true
}

func standsAlone(best []ai.Line) bool {
	if len(best) < 2 || best[0].Score.Mate != 0 || best[0].Score.CP < winning {
		return false
	}
	next := best[1].Score
	return next.Mate < 0 || next.Mate == 0 && next.CP <= level && best[0].Score.CP-next.CP >= gap
}

// untilWon cuts a line after the first capture or promotion from which the solver stays ahead, where a
// child can see what was won. It is nil if there is none.
func untilWon(before chess.Position, lead chess.Move, line []chess.Move) []chess.Move {
	position := before.Play(lead)
	solver, enough := position.Turn(), enoughFor(&before)
	for ply := 0; ply < 2*longestWin; ply += 2 {
		if ply == len(line) { // A search's line leaves out the captures at its end.
			if last := grab(&position, enough); last != chess.NoMove {
				return append(slices.Clone(line), last)
			}
			return nil
		}
		had := puzzle.Material(&position, solver)
		position.Apply(line[ply])
		if puzzle.Material(&position, solver) > max(had, enough-1) && grab(&position, 1-enough) == chess.NoMove {
			return line[:ply+1]
		}
		if ply+1 == len(line) {
			break
		}
		position.Apply(line[ply+1])
	}
	return nil
}

// enoughFor returns how far ahead the solver must end. It counts from before the lead, so that merely
// taking back wins nothing.
func enoughFor(before *chess.Position) int {
	return max(puzzle.Material(before, before.Turn().Other())+leastGain, 1)
}
