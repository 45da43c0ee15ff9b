package match

import (
	"fmt"
	"math"

	"github.com/chessroom/chessroom/chess"
)

// Tally is the match so far, from the first player's side.
type Tally struct {
	Forfeits [2]int // By player.
	halves   []int  // The half points of each game.
}

func (t *Tally) add(g Game) {
	halves := g.WhiteHalves
	if g.FirstPlays == chess.Black {
		halves = 2 - halves
	}
	t.halves = append(t.halves, halves)
	if g.Forfeit {
		t.Forfeits[halves/2]++
	}
}

// Games returns the number of games played.
func (t *Tally) Games() int { return len(t.halves) }

// Score returns the share of the points, from 0 to 1, and the half-width of its 95% confidence
// interval. The two games of an opening are not independent, so each pair is one observation.
func (t *Tally) Score() (score, margin float64) {
	for _, halves := range t.halves {
		score += float64(halves)
	}
	score /= float64(2 * max(1, len(t.halves)))
	pairs := len(t.halves) / 2
	if pairs < 2 {
		return score, 1
	}
	var squares float64
	for i := range pairs {
		deviation := float64(t.halves[2*i]+t.halves[2*i+1])/4 - score
		squares += deviation * deviation
	}
	return score, 1.96 * math.Sqrt(squares/float64(pairs-1)/float64(pairs))
}

// elo returns the rating difference at which score is expected. It is infinite at 0 and 1.
func elo(score float64) float64 {
	score = max(0, min(1, score))
	return 400 * math.Log10(score/(1-score))
}

// String gives the results, the score, and the Elo difference with its 95% interval.
func (t *Tally) String() string {
	var results [3]int
	for _, halves := range t.halves {
		results[halves]++
	}
	score, margin := t.Score()
	return fmt.Sprintf("%d games: +%d =%d -%d, %.1f%% ± %.1f, Elo %+.0f (%+.0f to %+.0f), forfeits %d and %d",
		t.Games(), results[2], results[1], results[0], 100*score, 100*margin,
		elo(score), elo(score-margin), elo(score+margin), t.Forfeits[0], t.Forfeits[1])
}
