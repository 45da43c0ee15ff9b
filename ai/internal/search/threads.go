package search

import (
	"context"
	"slices"
	"sync"

	"github.com/chessroom/chessroom/chess"
)

// MaxThreads is the most that a search may use.
const MaxThreads = 256

// startHelpers has the other threads search the same position. They share only the table, through which
// each saves the rest some work. The function that it returns stops them and waits.
func (s *Searcher) startHelpers(ctx context.Context, game *chess.Game) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	for _, h := range s.helpers {
		h.table = s.table
		h.setUp(ctx, game, Limits{Lines: s.limits.Lines, Classical: s.limits.Classical})
		h.roots = append(h.roots[:0], s.roots...) // With what the proof of mates has found.
		h.restartCount()
		running.Go(func() {
			for depth := 1; depth <= MaxDepth && !h.stopped; depth++ {
				h.deepen(depth)
				h.poll()
			}
		})
	}
	return func() {
		cancel()
		running.Wait()
	}
}

// hire keeps a helper for each thread but the first.
func (s *Searcher) hire(threads int) {
	wanted := max(0, threads-1)
	for len(s.helpers) < wanted {
		s.helpers = append(s.helpers, newSearcher(table{}))
	}
	s.helpers = slices.Delete(s.helpers, wanted, len(s.helpers))
	for _, h := range s.helpers {
		h.polledNodes.Store(0)
	}
	s.table.shared = wanted > 0
}

// allNodes counts every thread's nodes, the helpers' as of their last poll.
func (s *Searcher) allNodes() int64 {
	nodes := s.nodes
	for _, h := range s.helpers {
		nodes += h.polledNodes.Load()
	}
	return nodes
}
