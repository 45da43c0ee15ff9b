package rooms

import (
	"context"
	"errors"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// Seek is [Service.Pair] for a player who can follow the server to another room. It returns the room
// in which to wait. While they visit it, either an opponent sits down, or they are seated elsewhere
// and its MovedTo says where. A player has one search: asking again returns the same room, and asking
// for another clock ends the earlier search.
func (s backstage) Seek(ctx context.Context, player string, clock *TimeControl) (*Room, error) {
	pool, err := referee.PoolFor(clock)
	if err != nil {
		return nil, err
	}
	if player == "" {
		return nil, ErrNoPlayer
	}
	ctx, cancel := context.WithTimeout(ctx, 2*store.Timeout)
	defer cancel()
	games, err := s.backend.Store.CurrentGames(ctx, player)
	if err != nil {
		return nil, unavailable(err)
	}
	for _, game := range games {
		if len(game.Players) > 1 {
			continue
		}
		if room, err := s.resumeSeeking(ctx, game.Room, pool, player); !errors.Is(err, errNoSeat) {
			return room, err
		}
	}
	for {
		if room, err := s.startSeeking(ctx, pool, player, clock); !errors.Is(err, errNoSeat) {
			return room, err
		}
	}
}

// startSeeking opens the player's room. Its name is agreed through a ticket, so that a second tap
// finds what the first one made, even if that has already led to a game.
func (s *Service) startSeeking(ctx context.Context, pool, player string, clock *TimeControl) (*Room, error) {
	ticket := "seeking:" + player
	name, err := s.backend.Store.PutTicket(ctx, ticket, names.NewRoom(false), arrivalTime)
	if err != nil {
		return nil, unavailable(err)
	}
	first, err := referee.OpenSeeking(name, clock, player, fairDice)
	if err != nil {
		return nil, err
	}
	err = s.amend(ctx, names.Key(name), func(ctx context.Context, r *liveRoom) ([]referee.Event, error) {
		if r.log.state != nil {
			return nil, nil
		}
		return first, s.mayStartGame(ctx, player, isDailyClock(clock))
	})
	if err != nil && !errors.Is(err, ErrDamaged) {
		return nil, err
	}
	room, err := s.resumeSeeking(ctx, names.Key(name), pool, player)
	if errors.Is(err, errNoSeat) {
		if err := s.backend.Store.DropTicket(ctx, ticket, name); err != nil {
			return nil, unavailable(err)
		}
	}
	return room, err
}

// resumeSeeking returns the room to which the player's search in this one has come so far, or
// errNoSeat if there is no such search. One that still waits in another pool is ended.
func (s *Service) resumeSeeking(ctx context.Context, key, pool, player string) (room *Room, err error) {
	err = s.inRoom(ctx, key, func(ctx context.Context, r *liveRoom) error {
		if r.log.state == nil || r.log.state.SoughtBy(player) == "" {
			return errNoSeat
		}
		if r.log.state.SoughtBy(player) != pool {
			if err := r.stopSeeking(ctx, player); err != nil {
				return err
			}
		}
		room, err = r.view(ctx)
		return err
	})
	if err == nil && room.MovedTo != "" {
		room, err = s.Room(ctx, room.MovedTo)
	}
	switch {
	case errors.Is(err, ErrRoomNotFound) || errors.Is(err, ErrDamaged):
		return nil, errNoSeat
	case err == nil && !room.Seeking && room.Status != Playing:
		return nil, errNoSeat
	default:
		return room, err
	}
}

// stopSeeking is not a plain Leave, which would abort a game that has just begun.
func (r *liveRoom) stopSeeking(ctx context.Context, player string) error {
	return r.amend(ctx, func(context.Context, *liveRoom) ([]referee.Event, error) {
		if r.log.state == nil {
			return nil, errNoSeat
		}
		return r.log.state.StopSeeking(player), nil
	})
}

// An amendment returns the events to store in a room as it is now, which may be none.
type amendment func(context.Context, *liveRoom) ([]referee.Event, error)

func (s *Service) amend(ctx context.Context, key string, decide amendment) error {
	return s.inRoom(ctx, key, func(ctx context.Context, r *liveRoom) error { return r.amend(ctx, decide) })
}

// amend decides again whenever another node has changed the room first.
func (r *liveRoom) amend(ctx context.Context, decide amendment) error {
	for {
		events, err := decide(ctx, r)
		if err != nil || len(events) == 0 {
			return err
		}
		f, err := r.factsToJudgeBy(ctx)
		if err != nil {
			return err
		}
		if err := r.commit(ctx, referee.NoReceipt, events, &f); !errors.Is(err, store.ErrConflict) {
			return err
		}
		if err := r.refresh(ctx); err != nil {
			return err
		}
	}
}
