package rooms

import (
	"context"
	"maps"
	"slices"
	"time"
)

// hold returns the node's copy of a room, which stays in memory until each hold is released.
func (s *Service) hold(key string) *liveRoom {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.live[key]
	if r == nil {
		r = newLiveRoom(s, key)
		s.live[key] = r
	}
	r.holds++
	return r
}

// holdAgain adds a hold to r, unless it has left memory.
func (s *Service) holdAgain(r *liveRoom) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.holds == 0 {
		return false
	}
	r.holds++
	return true
}

// holdFor keeps r in memory for a while longer.
func (s *Service) holdFor(r *liveRoom, while time.Duration) {
	if s.holdAgain(r) {
		time.AfterFunc(while, func() { s.release(r) })
	}
}

func (s *Service) release(r *liveRoom) {
	s.mu.Lock()
	r.holds--
	last := r.holds == 0
	if last {
		delete(s.live, r.log.key)
	}
	s.mu.Unlock()
	if last {
		r.unsubscribe()
		r.mu.Lock()
		r.released = true
		r.mu.Unlock()
		r.countAsComputerGame(false)
	}
}

func (s *Service) liveRooms() []*liveRoom {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.live))
}

// inRoom runs work on an existing or missing room, as the store has it now.
func (s *Service) inRoom(ctx context.Context, key string, work func(context.Context, *liveRoom) error) error {
	r := s.hold(key)
	defer s.release(r)
	return r.byTheDoor(ctx, func(ctx context.Context) error {
		if err := r.refresh(ctx); err != nil {
			return err
		}
		return work(ctx, r)
	})
}
