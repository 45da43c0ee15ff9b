package web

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

// watchPlayers returns a channel that holds a signal whenever someone with a connection here may have
// been blocked or erased.
func (f *Front) watchPlayers() <-chan struct{} {
	changed := make(chan struct{}, 1)
	stop := f.config.Players.OnChange(func(id string) {
		if id == "" || f.Connections.has(id) {
			select {
			case changed <- struct{}{}:
			default:
			}
		}
	})
	context.AfterFunc(f.serving, stop)
	return changed
}

// expelBarred checks everyone connected after each signal, until ctx ends. That is cheap: the
// directory has in memory all but those who changed.
func (f *Front) expelBarred(ctx context.Context, changed <-chan struct{}) {
	var retry <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-changed:
		case <-retry:
		}
		if err := f.expel(ctx, f.Connections.players()...); err != nil {
			retry = time.After(expelRetry)
		}
	}
}

// expel ends the connections of those of ids who are blocked or erased.
func (f *Front) expel(ctx context.Context, ids ...string) error {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	for batch := range slices.Chunk(ids, expelBatch) {
		barred, err := f.config.Players.Barred(ctx, batch...)
		if err != nil {
			return err
		}
		for _, id := range barred {
			f.Connections.ClosePlayer(id, CloseBarred)
		}
	}
	return nil
}
