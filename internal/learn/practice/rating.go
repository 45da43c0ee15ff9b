package practice

import "math"

const (
	firstRating  = 600 // a beginner's
	lowestRating = 100

	// A puzzle's weight falls from the first to the last, so that a strong player is soon through the easy
	// ones, and later one slip costs little. It has halved after weightHalfLife puzzles.
	firstWeight    = 240
	lastWeight     = 32
	weightHalfLife = 8
)

// rating is a solver's Elo rating, against puzzles whose own ratings stay fixed.
type rating struct {
	Value   int `json:"value"`
	Puzzles int `json:"puzzles,omitempty"`
}

// after returns the rating after a puzzle. One that was solved with a hint gains half as much.
func (r rating) after(difficulty int, solved, hinted bool) rating {
	weight := max(lastWeight, firstWeight/(1+float64(r.Puzzles)/weightHalfLife))
	expected := 1 / (1 + math.Pow(10, float64(difficulty-r.Value)/400))
	change := math.Ceil(weight * (1 - expected))
	switch {
	case !solved:
		change = -math.Round(weight * expected)
	case hinted:
		change = math.Ceil(change / 2)
	}
	return rating{Value: max(lowestRating, r.Value+int(change)), Puzzles: r.Puzzles + 1}
}
