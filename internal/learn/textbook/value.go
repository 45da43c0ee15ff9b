package textbook

import (
	"fmt"

	"github.com/chessroom/chessroom/ai"
)

// Value is a score for White: centipawns, or near mateValue a mate, which is worth less the more
// plies it is from the root.
type Value int

// Infinity is beyond every score.
const Infinity Value = 2 * mateValue

const (
	mateValue = 100_000
	leastMate = mateValue - ai.MaxDepth
)

// Score returns v in the engine's form, still for White.
func (v Value) Score() ai.Score {
	switch {
	case v >= leastMate:
		return ai.Score{Mate: int(mateValue-v+1) / 2}
	case v <= -leastMate:
		return ai.Score{Mate: -int(mateValue+v+1) / 2}
	}
	return ai.Score{CP: int(v)}
}

// String returns pawns, as in "+0.35", or else names the mate.
func (v Value) String() string {
	switch s := v.Score(); {
	case s.Mate > 0:
		return fmt.Sprintf("mate in %d for White", s.Mate)
	case s.Mate < 0:
		return fmt.Sprintf("mate in %d for Black", -s.Mate)
	case s.CP == 0:
		return "0.00"
	default:
		return fmt.Sprintf("%+.2f", float64(s.CP)/100)
	}
}
