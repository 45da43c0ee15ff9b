package review

import (
	"context"
	"slices"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
)

// advise finds a move that is better than the one played, and that stays so in a search of its own,
// like the one that the played move has had. If there is none, the played move is the best.
func (e *examiner) advise(ctx context.Context, i int) (err error) {
	const maxCandidates = 3
	e.noteReasons(i)
	f, game, nodes := &e.findings[i], e.at(i), e.nodesFor(e.looksAt(i))
	candidate, untried := f.outlook, without(f.position.LegalMoves(), e.moves[i])
	f.Line, f.vouched = e.step(i).played, true
	for range min(maxCandidates, len(untried)) {
		if e.spent >= e.budget {
			nodes = e.nodesFor(confirmingLook)
		}
		if !slices.Contains(untried, candidate.PV[0]) {
			candidate, err = e.best(ctx, game, untried, nodes)
			if err != nil || !slices.Contains(untried, candidate.PV[0]) { // A program may not keep to the list.
				return err
			}
		}
		tested, err := e.after(ctx, game, candidate.PV[0], e.nodesForTest(nodes))
		if err != nil {
			return err
		}
		line := soberer(candidate.Line, tested.Line)
		if worth(line.Score) > worth(f.Score) {
			f.Line = line
		}
		if slip := (step{best: candidate.Line, played: line}); slip.loss() < inaccuracyDrop/2.0 && slip.allowedMate() == 0 {
			break
		}
		untried = without(untried, candidate.PV[0])
	}
	return nil
}

// nodesForTest gives a better move as many nodes as the played one had: with fewer, a slow refutation shows
// in only one of the two. It saves half once the budget runs low, as in a game that is full of marks.
func (e *examiner) nodesForTest(played int64) int64 {
	if e.spent < e.budget/2 {
		return played
	}
	return played / 2
}

// soberer combines two searches of a move. The first chose it among many, and so tends to flatter it.
func soberer(chosen, tested ai.Line) ai.Line {
	if chosen.Score.Mate != 0 && tested.Score.Mate == 0 { // A mate that either has found is certain.
		return chosen
	}
	if tested.Score.Mate == 0 {
		tested.Score.CP = min(tested.Score.CP, chosen.Score.CP)
	}
	return tested
}

// worth orders scores, with a shorter mate above a longer one.
func worth(s ai.Score) int {
	const mate = 1_000_000
	switch {
	case s.Mate > 0:
		return mate - s.Mate
	case s.Mate < 0:
		return -mate - s.Mate
	}
	return s.CP
}

func without(moves []chess.Move, m chess.Move) []chess.Move {
	return slices.DeleteFunc(moves, func(other chess.Move) bool { return other == m })
}
