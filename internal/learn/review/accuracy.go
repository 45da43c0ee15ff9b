package review

import (
	"math"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
)

// Side sums up one player's moves.
type Side struct {
	Accuracy     *float64 `json:"accuracy"` // nil if there were none
	Inaccuracies int      `json:"inaccuracies"`
	Mistakes     int      `json:"mistakes"`
	Blunders     int      `json:"blunders"`
}

func moveAccuracy(drop float64) float64 {
	return max(0, min(100, 103.1668*math.Exp(-0.043544*drop)-3.1669))
}

// summarize gives as accuracy the average of two means of the moves' accuracies: the harmonic, which
// a single bad move pulls down, and one that is weighted towards the sharp phases of the game.
func summarize(steps []step, color chess.Color) (side Side) {
	var moves, reciprocals, weighted, totalWeight float64
	chances := whiteChances(steps)
	for i := range steps {
		s := &steps[i]
		if s.position.Turn() != color || s.isPass() {
			continue
		}
		switch s.mark() {
		case Inaccuracy:
			side.Inaccuracies++
		case Mistake:
			side.Mistakes++
		case Blunder:
			side.Blunders++
		}
		accuracy, weight := moveAccuracy(s.drop()), sharpness(chances, i)
		moves, reciprocals = moves+1, reciprocals+1/max(1, accuracy)
		weighted, totalWeight = weighted+weight*accuracy, totalWeight+weight
	}
	if moves > 0 {
		side.Accuracy = new(analysis.Tenths((moves/reciprocals + weighted/totalWeight) / 2))
	}
	return side
}

// whiteChances returns White's winning chances before the first move, and after each.
func whiteChances(steps []step) (chances []float64) {
	for i := range steps {
		s := &steps[i]
		if i == 0 {
			chances = append(chances, analysis.WinPercent(analysis.ForWhite(s.best.Score, s.position.Turn())))
		}
		chances = append(chances, analysis.WinPercent(analysis.ForWhite(s.played.Score, s.position.Turn())))
	}
	return chances
}

// sharpness is the standard deviation of the winning chances, held within 0.5 to 12, over a window
// that ends with a move and spans a tenth of the game, from 2 to 8 positions.
func sharpness(chances []float64, move int) float64 {
	size := max(2, min(8, (len(chances)-1)/10))
	window := chances[max(0, move+2-size):][:size]
	var mean, variance float64
	for _, win := range window {
		mean += win / float64(size)
	}
	for _, win := range window {
		variance += (win - mean) * (win - mean) / float64(size)
	}
	return max(0.5, min(12, math.Sqrt(variance)))
}
