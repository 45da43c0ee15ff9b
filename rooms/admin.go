package rooms

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// Admin is the host's view of the rooms. Unlike a [Service] it sends no heartbeat and acts on no
// deadline, so using it while every server is down costs no player any time.
type Admin struct{ backend *backend.Backend }

// NewAdmin is for Chessroom's own admin command. Other programs cannot make a backend.
func NewAdmin(b *backend.Backend) *Admin { return &Admin{b} }

// Rooms returns every room, private ones too, with its clocks as they stood at its last change.
func (a *Admin) Rooms(ctx context.Context) ([]*Room, error) {
	keys, err := a.backend.Store.Rooms(ctx)
	if err != nil {
		return nil, err
	}
	var rooms []*Room
	for _, key := range keys {
		log := roomLog{store: a.backend.Store, key: key}
		if err := log.load(ctx); err != nil {
			return nil, causeOf(err)
		}
		if log.state == nil {
			continue
		}
		presence, err := log.store.Presence(ctx, key)
		if err != nil {
			return nil, err
		}
		names, err := namesOf(ctx, a.backend, log.state.People())
		if err != nil {
			return nil, causeOf(err)
		}
		rooms = append(rooms, log.state.View(log.head.Seq, names, &referee.Facts{Presence: referee.Presence(presence)}))
	}
	return rooms, nil
}

// CloseRoom removes a room, and keeps a game in progress there as unfinished.
func (a *Admin) CloseRoom(ctx context.Context, name string) error {
	log := roomLog{store: a.backend.Store, key: names.Key(name)}
	for {
		if err := log.load(ctx); err != nil {
			return causeOf(err)
		}
		if log.state == nil {
			return ErrRoomNotFound
		}
		if err := log.remove(ctx, referee.InstantOf(time.Now())); !errors.Is(err, store.ErrConflict) {
			return causeOf(err)
		}
	}
}

// ExportPGN writes the games that ended at or after since, oldest first, and counts them.
func (a *Admin) ExportPGN(ctx context.Context, w io.Writer, since time.Time) (count int, err error) {
	err = a.backend.Store.EachEndedGame(ctx, since, func(record store.Game) error {
		game, err := archivedGame(ctx, a.backend, record)
		if err != nil {
			return causeOf(err)
		}
		count++
		_, err = w.Write(game.PGN())
		return err
	})
	return count, err
}
