package pairing

import (
	"math/bits"
	"time"

	"github.com/chessroom/chessroom/internal/club/history"
)

// Format is a kind of tournament, as the API spells it.
type Format string

// The formats.
const (
	SwissFormat      Format = "swiss"
	RoundRobinFormat Format = "roundRobin"
	ArenaFormat      Format = "arena"
	LadderFormat     Format = "ladder"
)

const (
	changeover        = 3 * time.Minute // between rounds, to find the next board
	movesPerGame      = 40              // by each player, for the increment
	largestRoundRobin = 12              // players; with more, most games are mismatches
	spareSwissRounds  = 3               // beyond those that find a winner, to sort out the other places
)

// Occasion is what an organiser knows before choosing a format.
type Occasion struct {
	Players            int
	Time               time.Duration // at hand on one day
	Initial, Increment time.Duration // the clock
	ManyDays           bool          // it runs for weeks, with different people each time
}

// Suggestion is a format that suits an occasion.
type Suggestion struct {
	Format Format `json:"format"`
	Rounds int    `json:"rounds,omitempty"` // of a Swiss or a round robin
	Double bool   `json:"double,omitempty"` // of a round robin
}

// Suggest returns the fairest format that ends in time even if every game uses all of its clock.
func Suggest(o Occasion) Suggestion {
	players := max(o.Players, 2)
	fit := int((o.Time + changeover) / (2*max(o.Initial+movesPerGame*o.Increment, 0) + changeover))
	swiss := min(fit, safeSwissRounds(players), decisiveSwissRounds(players)+spareSwissRounds)
	switch small := players <= largestRoundRobin; {
	case o.ManyDays:
		return Suggestion{Format: LadderFormat}
	case small && fit >= RoundRobinRounds(players, true):
		return Suggestion{RoundRobinFormat, RoundRobinRounds(players, true), true}
	case small && fit >= RoundRobinRounds(players, false):
		return Suggestion{RoundRobinFormat, RoundRobinRounds(players, false), false}
	case swiss >= decisiveSwissRounds(players):
		return Suggestion{Format: SwissFormat, Rounds: swiss}
	}
	return Suggestion{Format: ArenaFormat}
}

// Fit is how a number of rounds suits a Swiss of some size.
type Fit string

// The fits.
const (
	TooFew     Fit = "tooFew" // several may win every game
	Fits       Fit = "fits"
	TooMany    Fit = "tooMany"    // a late round may have no legal pairing
	Impossible Fit = "impossible" // there are not enough opponents, or it is past the limit
)

// SwissFit judges a number of rounds, and returns the most that it would not call too many.
func SwissFit(players, rounds int) (fit Fit, most int) {
	most = safeSwissRounds(players)
	switch {
	case rounds > min(RoundRobinRounds(players, false), history.MaxRounds):
		return Impossible, most
	case rounds > most:
		return TooMany, most
	case rounds < decisiveSwissRounds(players):
		return TooFew, most
	}
	return Fits, most
}

// safeSwissRounds is half the field. Up to there everyone has half the others still to meet, which
// by Dirac's theorem leaves a pairing without a repeat, though colours can still forbid it.
func safeSwissRounds(players int) int { return min(evenCount(players)/2, history.MaxRounds) }

// decisiveSwissRounds is how many rounds leave at most one player who has won them all.
func decisiveSwissRounds(players int) int { return bits.Len(uint(max(players, 1) - 1)) }
