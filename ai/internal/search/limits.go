package search

import (
	"time"

	"github.com/chessroom/chessroom/chess"
)

// MaxDepth is where a search with no other limit ends.
const MaxDepth = 100

// Limits says what to search and for how long. A zero field sets no limit.
type Limits struct {
	Depth int
	Nodes int64
	Mate  int // Ends the search once a mate within so many moves is found, or proved not to exist.
	// Time is never exceeded. Target is what an ordinary move should take: the search spends less on
	// an obvious move, and more when in doubt.
	Time, Target time.Duration

	Lines int          // How many of the best moves get an exact score; at least 1.
	Moves []chess.Move // Legal moves to choose among; empty means all.

	// Thorough finds every mate within Depth or five plies, whichever is fewer, and searches the
	// first depths at nearly full width.
	Thorough bool
	// Fresh forgets earlier searches, so that the result depends on nothing but the game and the limits.
	Fresh bool
	// Threads is how many search together, up to MaxThreads. With more than one, no search is repeatable.
	Threads int
	// Classical judges by the classical evaluation, and not by the network.
	Classical bool
	// Noise, in centipawns, is the most that is added to or taken from each evaluation, as Seed decides.
	Noise int
	Seed  uint64
	// Naivety is the percentage of the evaluation, other than material, that is ignored.
	Naivety int

	Progress func(Result) // Called after each depth.
	Pause    func()       // Called whenever the limits are looked at.
}

// bucketsNeeded is a generous guess at how much of the table a search can fill.
func (l *Limits) bucketsNeeded() int {
	const most = 1 << 30
	buckets := int64(most)
	if l.Depth > 0 {
		buckets = 1 << min(30, 8+l.Depth)
	}
	if l.Nodes > 0 {
		buckets = min(buckets, l.Nodes/2+1)
	}
	return int(buckets)
}

// nodesPerPoll nodes take about a third of a millisecond.
const nodesPerPoll = 512

// restartCount puts off the next poll for long enough that a search which is stopped at once still
// sees a mate in one and completes its first depth, in all but absurd positions.
func (s *Searcher) restartCount() {
	const graceNodes = 4 * nodesPerPoll
	s.stopped, s.nodes, s.nextPoll = false, 0, graceNodes
}

// poll stops the search if it has met a limit.
func (s *Searcher) poll() {
	if s.limits.Pause != nil {
		s.limits.Pause()
	}
	s.nextPoll = s.nodes + nodesPerPoll
	s.polledNodes.Store(s.nodes)
	if s.limits.Nodes > 0 {
		s.nextPoll = min(s.nextPoll, s.limits.Nodes)
		s.stopped = s.stopped || s.allNodes() >= s.limits.Nodes
	}
	select {
	case <-s.done:
		s.stopped = true
	default:
		s.stopped = s.stopped || s.limits.Time > 0 && time.Since(s.started) >= s.limits.Time
	}
}

// thoughtEnough decides, after a depth, whether to save the time that the next would take. The best
// move has been the same for stable depths, and its score has just fallen by drop.
func (s *Searcher) thoughtEnough(stable, drop int) bool {
	if s.limits.Target == 0 {
		return false
	}
	best := &s.roots[0]
	if len(s.roots) == 1 && s.rootDepth >= 4 || isMate(best.score) && s.rootDepth > mate-max(best.score, -best.score)+6 {
		return true
	}
	// A best move that took few of the nodes has rivals that were hard to refute.
	rivalry := 2.2 - 1.7*float64(best.nodes)/float64(s.nodes)
	doubt := 1.3 - 0.07*float64(min(stable, 7))
	worry := 1 + float64(max(-10, min(50, drop)))/100
	return float64(time.Since(s.started)) >= float64(s.limits.Target)*rivalry*doubt*worry
}
