package rooms

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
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
// One that cannot be read is marked Damaged.
func (a *Admin) Rooms(ctx context.Context) ([]*Room, error) {
	keys, err := a.backend.Store.Rooms(ctx)
	if err != nil {
		return nil, err
	}
	var rooms []*Room
	for _, key := range keys {
		switch room, err := a.room(ctx, key); {
		case errors.Is(err, ErrDamaged):
			rooms = append(rooms, &Room{Name: key, Damaged: true})
		case err != nil:
			return nil, causeOf(err)
		case room != nil:
			rooms = append(rooms, room)
		}
	}
	return rooms, nil
}

// room returns nil for one that has closed.
func (a *Admin) room(ctx context.Context, key string) (*Room, error) {
	log := roomLog{store: a.backend.Store, key: key}
	if err := log.load(ctx); err != nil || log.state == nil {
		return nil, err
	}
	presence, err := log.store.Presence(ctx, key)
	if err != nil {
		return nil, unavailable(err)
	}
	names, err := namesOf(ctx, a.backend, log.state.People())
	if err != nil {
		return nil, err
	}
	return log.state.View(log.head.Seq, names, &referee.Facts{Presence: referee.Presence(presence)}), nil
}

// CloseRoom removes a room, even a damaged one, and keeps a game in progress there as unfinished.
func (a *Admin) CloseRoom(ctx context.Context, name string) error {
	log := roomLog{store: a.backend.Store, key: names.Key(name)}
	for {
		err := log.load(ctx)
		switch now := referee.InstantOf(time.Now()); {
		case errors.Is(err, ErrDamaged):
			err = log.removeDamaged(ctx, now)
		case err == nil && log.state == nil:
			err = ErrRoomNotFound
		case err == nil:
			err = log.remove(ctx, now)
		}
		if !errors.Is(err, store.ErrConflict) {
			return causeOf(err)
		}
	}
}

// ExportPGN writes the games that ended at or after since, oldest first, and counts them. If some
// cannot be read, it writes all the others, and returns an error that wraps ErrDamaged and names them.
func (a *Admin) ExportPGN(ctx context.Context, w io.Writer, since time.Time) (count int, err error) {
	var damaged []string
	err = a.backend.Store.EachEndedGame(ctx, since, func(record store.Game) error {
		game, err := archivedGame(ctx, a.backend, record)
		if errors.Is(err, ErrDamaged) {
			damaged = append(damaged, record.ID)
			return nil
		}
		if err != nil {
			return causeOf(err)
		}
		count++
		_, err = w.Write(game.PGN())
		return err
	})
	if err == nil && len(damaged) > 0 {
		err = fmt.Errorf("%w: left out %s", ErrDamaged, strings.Join(damaged, ", "))
	}
	return count, err
}
