// Package limits holds the numbers that packages which do not import each other must agree on.
package limits

import "time"

// The bounds of a clock.
const (
	MinInitial   = time.Second
	MaxInitial   = 24 * time.Hour
	MaxIncrement = time.Hour

	MaxDaysPerMove = 14
)

// MaxPlies is the length at which a game is drawn, and so that of the longest to be analysed.
const MaxPlies = 2000
