package puzzlegen

import (
	"cmp"
	"math"
	"slices"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
)

// lowestRating is where lichess's scale begins.
const lowestRating = 400

// features are what makes a puzzle hard or easy for a person.
func features(p puzzle.Puzzle) []float64 {
	line := p.Line()
	start, first := &line.Positions[0], line.Moves[0]
	var quiet, offers int // moves that neither check nor take, and men that are given up
	for ply := 0; ply < len(line.Moves); ply += 2 {
		quiet += oneIf(!line.Positions[ply+1].InCheck() && line.Positions[ply].Captured(line.Moves[ply]) == chess.NoPieceType)
		offers += oneIf(ply+2 < len(line.Moves) && line.Gain(ply+2) < 0)
	}
	from, to := first.From().Relative(line.Solver()), first.To().Relative(line.Solver())
	counts := []int{
		1, oneIf(p.Steps() > 1), min(p.Steps(), 5), quiet, offers,
		oneIf(line.Mates()), oneIf(line.Positions[1].InCheck()), oneIf(start.Captured(first) != chess.NoPieceType),
		oneIf(to.Rank() < from.Rank()), oneIf(first.To() == line.Lead.To()),
		oneIf(start.PieceAt(first.From()).Type() == chess.Queen), oneIf(start.PieceAt(first.From()).Type() == chess.Rook),
		oneIf(p.Has(puzzle.BackRankMate)), oneIf(p.Has(puzzle.HangingPiece)), oneIf(p.Has(puzzle.Fork)), oneIf(p.Has(puzzle.Pin)),
		oneIf(p.Has(puzzle.Skewer)), oneIf(p.Has(puzzle.DiscoveredAttack)),
		len(start.LegalMoves()), forcingMoves(start),
	}
	values := make([]float64, len(counts))
	for i, count := range counts {
		values[i] = float64(count)
	}
	return values
}

// forcingMoves counts the checks and captures, which a solver looks at first.
func forcingMoves(p *chess.Position) (count int) {
	for _, m := range p.LegalMoves() {
		after := p.Play(m)
		count += oneIf(after.InCheck() || p.Captured(m) != chess.NoPieceType)
	}
	return count
}

// Scale estimates a rating as a weighted sum of a puzzle's features.
type Scale []float64

// Calibrate fits a scale to rated puzzles by least squares, one weight at a time.
func Calibrate(rated []Labelled) Scale {
	const sweeps = 2000
	rows, unexplained := make([][]float64, len(rated)), make([]float64, len(rated))
	for i, p := range rated {
		rows[i], unexplained[i] = features(p.Puzzle), float64(p.Rating)
	}
	weights := make(Scale, len(rows[0]))
	for range sweeps {
		for f := range weights {
			along, length := 0.0, math.SmallestNonzeroFloat64
			for i, row := range rows {
				along, length = along+row[f]*unexplained[i], length+row[f]*row[f]
			}
			weights[f] += along / length
			for i, row := range rows {
				unexplained[i] -= row[f] * along / length
			}
		}
	}
	return weights
}

// Rate returns a puzzle's estimate, to the nearest ten.
func (s Scale) Rate(p puzzle.Puzzle) int {
	sum := 0.0
	for f, value := range features(p) {
		sum += s[f] * value
	}
	return max(lowestRating, 10*int(math.Round(sum/10)))
}

// Rank rates puzzles in place, and puts the easiest first.
func (s Scale) Rank(puzzles []puzzle.Puzzle) {
	for i, p := range puzzles {
		puzzles[i].Rating = s.Rate(p)
	}
	slices.SortFunc(puzzles, func(a, b puzzle.Puzzle) int { return cmp.Or(a.Rating-b.Rating, cmp.Compare(a.ID, b.ID)) })
}

// RatingError returns the mean distance from lichess's ratings of the estimates, and of one rating
// for all. Each half of the puzzles is estimated by a scale that has seen only the other.
func RatingError(rated []Labelled) (ours, flat float64) {
	halves := [2][]Labelled{rated[:len(rated)/2], rated[len(rated)/2:]}
	for i, half := range halves {
		other := slices.SortedFunc(slices.Values(halves[1-i]), func(a, b Labelled) int { return a.Rating - b.Rating })
		scale, median := Calibrate(other), other[len(other)/2].Rating
		for _, p := range half {
			ours += math.Abs(float64(scale.Rate(p.Puzzle) - p.Rating))
			flat += math.Abs(float64(median - p.Rating))
		}
	}
	return ours / float64(len(rated)), flat / float64(len(rated))
}
