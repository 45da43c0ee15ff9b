package web

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

const (
	expelBatch = 500 // players in one read of the store
	expelRetry = time.Second
)

// suspects are connected players who may have been blocked or erased, or have lost a token.
type suspects struct {
	added chan struct{}

	mu  sync.Mutex
	ids map[string]struct{}
}

func (s *suspects) add(ids ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, id := range ids {
		s.ids[id] = struct{}{}
	}
	select {
	case s.added <- struct{}{}:
	default:
	}
}

func (s *suspects) take() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer clear(s.ids)
	return slices.Collect(maps.Keys(s.ids))
}

func (f *Front) watchPlayers() *suspects {
	changed := &suspects{added: make(chan struct{}, 1), ids: map[string]struct{}{}}
	stop := f.config.Players.OnChange(func(id string) {
		if id == "" {
			changed.add(f.Connections.Players()...)
		} else if f.Connections.has(id) {
			changed.add(id)
		}
	})
	context.AfterFunc(f.serving, stop)
	return changed
}

// expelBarred checks the suspects as they come, until ctx ends.
func (f *Front) expelBarred(ctx context.Context, changed *suspects) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-changed.added:
		}
		if ids := changed.take(); f.expel(ctx, ids...) != nil {
			time.AfterFunc(expelRetry, func() { changed.add(ids...) })
		}
	}
}

// expel ends the connections of those of ids who are blocked or erased, and those whose token is gone.
func (f *Front) expel(ctx context.Context, ids ...string) error {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	for batch := range slices.Chunk(ids, expelBatch) {
		owners := f.Connections.tokens(batch)
		if len(owners) == 0 {
			continue
		}
		live, err := f.config.Players.Live(ctx, slices.Collect(maps.Keys(owners))...)
		if err != nil {
			return err
		}
		barred, err := f.config.Players.Barred(ctx, batch...)
		if err != nil {
			return err
		}
		for _, id := range barred {
			f.Connections.ClosePlayer(id, CloseBarred)
		}
		for hash, id := range owners {
			if _, ok := live[hash]; !ok {
				f.Connections.CloseToken(id, hash, CloseSignedOut)
			}
		}
	}
	return nil
}
