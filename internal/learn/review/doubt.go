package review

import (
	"math"

	"github.com/chessroom/chessroom/internal/learn/analysis"
)

// What a drop is likely to be wrong by, in points of winning chances, is the sum of three parts.
const (
	calmError     = 0.5  // in a level position, and less as the game is more nearly decided
	errorPerSwing = 0.25 // of the two searches
	errorPerDrop  = 0.4  // up to a mistake: a larger drop is mostly plain loss of material

	unconfirmedReasonDoubt = 0.3
	leastDoubt             = 0.02 // for which it is worth searching on
)

// mostDoubtful returns the move for which a further look is likeliest to be worth its nodes.
func (e *examiner) mostDoubtful() (move int, ok bool) {
	most := 0.0
	for i := range e.moves {
		look, cost := e.looksAt(i)+1, int64(0)
		for _, f := range e.findings[i : i+2] {
			if f.looks < look {
				cost += e.nodesFor(look)
			}
		}
		if look > maxLooks || e.spent+cost > e.budget {
			continue
		}
		// Rounded, since processors differ in the last bits of floating point.
		doubt := math.Round(e.doubt(i)*1000) / 1000
		if gain := doubt / float64(cost); doubt >= leastDoubt && gain > most {
			most, move, ok = gain, i, true
		}
	}
	return move, ok
}

// doubt is a rough chance that a further look would give a move a mark, or take its mark or reason away.
func (e *examiner) doubt(i int) float64 {
	s := e.step(i)
	if s.isPass() {
		return 0
	}
	win := (analysis.WinPercent(s.best.Score) + analysis.WinPercent(s.played.Score)) / 200
	swing := e.findings[i].swing + e.findings[i+1].swing
	likelyError := calmError*4*win*(1-win) + errorPerSwing*swing + errorPerDrop*min(s.drop(), mistakeDrop)
	doubt := math.Exp(-math.Abs(s.drop()-inaccuracyDrop) / likelyError)
	if s.mark() != "" && s.reason() != nil && s.confirmedReason() == nil {
		doubt = max(doubt, unconfirmedReasonDoubt)
	}
	return doubt
}
