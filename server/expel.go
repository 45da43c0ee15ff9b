package server

import (
	"context"
	"slices"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

const (
	expelBatch = 500 // players in one read of the store
	expelRetry = time.Second
)

// watchPlayers returns a channel that holds a signal whenever someone with a socket here may have
// been blocked or erased.
func (s *Server) watchPlayers() <-chan struct{} {
	changed := make(chan struct{}, 1)
	stop := s.backend.Players.OnChange(func(id string) {
		if id == "" || s.sockets.has(id) {
			select {
			case changed <- struct{}{}:
			default:
			}
		}
	})
	context.AfterFunc(s.serving, stop)
	return changed
}

// expelBarred checks everyone connected after each signal, until ctx ends. That is cheap: the
// directory has in memory all but those who changed.
func (s *Server) expelBarred(ctx context.Context, changed <-chan struct{}) {
	var retry <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-changed:
		case <-retry:
		}
		if err := s.expel(ctx, s.sockets.players()...); err != nil {
			retry = time.After(expelRetry)
		}
	}
}

// expel closes the sockets of those of ids who are blocked or erased.
func (s *Server) expel(ctx context.Context, ids ...string) error {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	for batch := range slices.Chunk(ids, expelBatch) {
		barred, err := s.backend.Players.Barred(ctx, batch...)
		if err != nil {
			return err
		}
		for _, id := range barred {
			s.sockets.closePlayer(id, closeBarred)
		}
	}
	return nil
}
