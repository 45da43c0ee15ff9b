package search

import "github.com/chessroom/chessroom/ai/internal/eval"

// Scores are centipawns for the side to move. Mate, delivered n plies from the root, is mate-n.
const (
	maxPly = 128

	draw      = 0
	mate      = 30000
	mateBound = mate - 2*maxPly // Scores beyond this are mates.
	infinity  = mate + 1
	noScore   = -infinity - 1
)

func isMate(score int) bool { return score >= mateBound || score <= -mateBound }

// MateIn returns the moves until mate that a score stands for: negative if the side to move is
// mated, and 0 if the score is no mate.
func MateIn(score int) int {
	switch {
	case score >= mateBound:
		return (mate - score + 1) / 2
	case score <= -mateBound:
		return -(mate + score) / 2
	}
	return 0
}

func clampEval(score int) int { return max(-eval.Limit, min(eval.Limit, score)) }

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
