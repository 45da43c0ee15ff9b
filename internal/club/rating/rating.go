// Package rating is Mark Glickman's Glicko-2 system.
package rating

import (
	"fmt"
	"math"
	"slices"

	"github.com/chessroom/chessroom/internal/club/history"
)

// Rating is what is known of a player's strength.
type Rating struct {
	Value      float64 `json:"value"`
	Deviation  float64 `json:"deviation"`  // the truth is very likely within twice this of Value
	Volatility float64 `json:"volatility"` // how erratic their results are
}

const (
	startValue      = 1500
	startDeviation  = 350 // also the most: nobody is less known than a newcomer
	startVolatility = 0.06

	scale     = 400 / math.Ln10 // rating points to one unit of Glicko-2's own scale
	tau       = 0.5             // how fast volatility may change
	tolerance = 1e-6
)

// Newcomer returns the rating of someone who has not played.
func Newcomer() Rating { return Rating{startValue, startDeviation, startVolatility} }

// Replay returns everyone's rating after a tournament, from their ratings before it. Each round is
// a rating period, in which only games that were played count. To follow a corrected result, replay
// that tournament and then each later one.
func Replay(before []Rating, h history.History) ([]Rating, error) {
	if len(before) != h.Players {
		return nil, fmt.Errorf("%w: %d ratings for %d players", history.ErrInvalid, len(before), h.Players)
	}
	ratings := slices.Clone(before)
	for _, round := range h.Rounds {
		cards, err := history.History{Players: h.Players, Rounds: []history.Round{round}}.ArenaCards()
		if err != nil {
			return nil, err
		}
		next := make([]Rating, len(ratings))
		for player, card := range cards {
			var games []Game
			for _, e := range card {
				if e.Outcome.Played() {
					games = append(games, Game{ratings[e.Opponent], e.Outcome.Points()})
				}
			}
			next[player] = ratings[player].After(games)
		}
		ratings = next
	}
	return ratings, nil
}

// Game is a result against an opponent, as they were rated before the period.
type Game struct {
	Opponent Rating
	Points   history.Points
}

// After returns the rating after a period with these games. With none, it only grows less certain.
func (r Rating) After(games []Game) Rating {
	var information, surprise float64 // Glickman's 1/v, and his Δ/v
	for _, game := range games {
		weight := 1 / math.Sqrt(1+3*square(game.Opponent.Deviation/scale/math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Value-game.Opponent.Value)/scale))
		information += square(weight) * expected * (1 - expected)
		surprise += weight * (game.Points.Float() - expected)
	}
	variance := square(r.Deviation / scale)
	if information > 0 {
		r.Volatility = nextVolatility(r.Volatility, variance+1/information, surprise/information)
	}
	variance = 1 / (1/(variance+square(r.Volatility)) + information)
	r.Value += scale * variance * surprise
	r.Deviation = min(scale*math.Sqrt(variance), startDeviation)
	return r
}

// nextVolatility finds the root of Glickman's f by bisection. spread is his φ²+v, and change his Δ.
func nextVolatility(volatility, spread, change float64) float64 {
	start := math.Log(square(volatility))
	f := func(x float64) float64 {
		total := spread + math.Exp(x)
		return math.Exp(x)*(square(change)-total)/(2*square(total)) - (x-start)/square(tau)
	}
	// f falls through its root. Stepping out from the start finds the nearest, should there be several.
	low, high := start, start
	for f(low) < 0 {
		low -= tau
	}
	for f(high) > 0 {
		high += tau
	}
	for high-low > tolerance {
		if middle := (low + high) / 2; f(middle) > 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return math.Exp((low + high) / 4)
}

func square(x float64) float64 { return x * x }
