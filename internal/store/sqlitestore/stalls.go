package sqlitestore

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/chessroom/chessroom/internal/store"
)

// stalls are kept in memory: one process serves the folder, and it is the disk that stalls.
type stalls struct {
	mu    sync.Mutex
	rooms map[string]map[string][]store.Stall // by room, then by node
}

// ReportStalls implements [store.Nodes].
func (s *Store) ReportStalls(ctx context.Context, node, room string, stalls []store.Stall) error {
	if err := s.reads.session(ctx).needRoom(room); errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	s.stalls.set(room, node, slices.Clone(stalls))
	s.watchers.Tell(roomTopic(room), store.Notice{Kind: store.Stalled, ID: node})
	return nil
}

func (s *stalls) set(room, node string, reported []store.Stall) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.rooms == nil {
		s.rooms = map[string]map[string][]store.Stall{}
	}
	if s.rooms[room] == nil {
		s.rooms[room] = map[string][]store.Stall{}
	}
	s.rooms[room][node] = reported
}

func (s *stalls) of(room string) map[string][]store.Stall {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.rooms[room])
}

func (s *stalls) forget(room string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.rooms, room)
}
