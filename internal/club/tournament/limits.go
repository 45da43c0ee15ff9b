package tournament

import "time"

// Bounds and waits. docs/limits.md lists them for hosts.
const (
	// MaxBoards keeps a tournament within one document, whatever its format.
	MaxBoards = 10_000
	maxApart  = 100 // pairs
	maxSwaps  = 100 // in one round

	shortestWait = time.Second // for a first move, between rounds, and of an arena
	maxNoShow    = 24 * time.Hour
	maxPause     = time.Hour
	maxDuration  = 12 * time.Hour

	defaultNoShow      = 5 * time.Minute
	defaultArenaNoShow = time.Minute

	arenaRest  = 2 * time.Second // to see how the last game ended
	arenaBatch = 200             // players paired at once, which bounds the work

	// realGameTime is how long a game on a real set is taken to run while its result is not in.
	realGameTime = 3 * time.Hour
	// neglectTime is how long an unfinished tournament that no host made is left alone.
	neglectTime = 90 * 24 * time.Hour
	// stopPatience outlasts any attempt to open a game that has since been given up.
	stopPatience = 10 * time.Second
)
