package search

// style is how boldly a search skips and reduces. Margins are in centipawns, and depths in plies.
type style struct {
	reverseFutilityBase, reverseFutilityPerPly, reverseFutilityPerPlySquared int

	nullMoveReduction  int
	nullMoveDepthShare int // The reduction grows by a ply for so many of depth,
	nullMoveLeadPerPly int // and for so much lead.

	futilityBase, futilityPerPly int
	deltaMargin                  int
	lateMoveBase                 int // The moves that are searched beyond the square of the depth.

	// The material that a move may lose in an exchange, and still be searched.
	quietLossPerPlySquared, noisyLossPerPly, checkLossPerPly int

	reductionSixths int // How much of the usual reduction is made.

	// favorsChecks extends safe checks, and tries them in quiescence.
	favorsChecks bool
	// refined adds the finer rules of pruning, reducing and ordering, each of which asks for it by this name.
	refined bool
}

// cautious suits the classical evaluation, and a hunt for mate. The strength of the levels that use it
// depends on every number.
var cautious = style{
	reverseFutilityBase: 20, reverseFutilityPerPly: 75, reverseFutilityPerPlySquared: 15,
	nullMoveReduction: 3, nullMoveDepthShare: 4, nullMoveLeadPerPly: 180,
	futilityBase: 100, futilityPerPly: 90, deltaMargin: 150, lateMoveBase: 4,
	quietLossPerPlySquared: -25, noisyLossPerPly: -120, checkLossPerPly: -250,
	reductionSixths: 4,
	favorsChecks:    true,
}

// bold suits the network, which is wrong less often.
var bold = style{
	reverseFutilityBase: 10, reverseFutilityPerPly: 55, reverseFutilityPerPlySquared: 3,
	nullMoveReduction: 4, nullMoveDepthShare: 3, nullMoveLeadPerPly: 130,
	futilityBase: 70, futilityPerPly: 70, deltaMargin: 100, lateMoveBase: 3,
	quietLossPerPlySquared: -20, noisyLossPerPly: -90, checkLossPerPly: -100,
	reductionSixths: 6,
	refined:         true,
}
