package puzzlegen

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/dev/uciclient"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
)

// wellOverAPawn, in centipawns, is how far up a solver's move must be, and how far ahead of the next best.
const wellOverAPawn = 150

// Sample draws count puzzles.
func Sample(puzzles []puzzle.Puzzle, count int, seed uint64) (sample []puzzle.Puzzle) {
	for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(puzzles))[:min(count, len(puzzles))] {
		sample = append(sample, puzzles[i])
	}
	return sample
}

// Check asks an engine about each of the solver's moves, and then about all their rivals, with so many
// nodes for each search. It returns the first objection, or "".
func Check(engine *uciclient.Engine, p puzzle.Puzzle, nodes int) (objection string, err error) {
	if err := engine.NewGame(); err != nil {
		return "", err
	}
	line := p.Line()
	for ply := 0; ply < len(line.Moves); ply += 2 {
		position, mateIn := &line.Positions[ply], 0
		if line.Mates() {
			mateIn = p.Steps() - ply/2
		}
		if mateIn == 1 {
			break // The rules say that it mates, and any other mate counts too.
		}
		own, err := scoreOf(engine, position, nodes, func(m chess.Move) bool { return m == line.Moves[ply] })
		if err != nil {
			return "", err
		}
		rival, err := scoreOf(engine, position, nodes, func(m chess.Move) bool { return m != line.Moves[ply] })
		if err != nil {
			return "", err
		}
		if !onlyGood(own, rival, mateIn) {
			return fmt.Sprintf("%s scores %+v, and the next best %+v", position.SAN(line.Moves[ply]), own, rival), nil
		}
	}
	return "", nil
}

// onlyGood judges a move that is to mate in mateIn, or with 0 to win otherwise.
func onlyGood(own, rival ai.Score, mateIn int) bool {
	switch {
	case mateIn > 0:
		return own.Mate == mateIn && (rival.Mate <= 0 || rival.Mate > mateIn)
	case own.Mate != 0 || rival.Mate > 0:
		return own.Mate > 0 && rival.Mate <= 0
	}
	return own.CP >= wellOverAPawn && (rival.Mate < 0 || own.CP-rival.CP >= wellOverAPawn)
}

// scoreOf returns the score of the best of some moves. Having none is as bad as being mated.
func scoreOf(engine *uciclient.Engine, p *chess.Position, nodes int, among func(chess.Move) bool) (ai.Score, error) {
	const patience = 5 * time.Minute
	var moves []string
	for _, m := range p.LegalMoves() {
		if among(m) {
			moves = append(moves, p.UCI(m))
		}
	}
	if len(moves) == 0 {
		return ai.Score{Mate: -1}, nil
	}
	answer, err := engine.Search(p.FEN(), nil, fmt.Sprintf("nodes %d searchmoves %s", nodes, strings.Join(moves, " ")), patience)
	return ai.Score{CP: answer.CP, Mate: answer.Mate}, err
}
