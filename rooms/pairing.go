package rooms

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// pairingCandidates is how many open rooms are tried before a new one is opened.
const pairingCandidates = 8

// errNoSeat says that a room is not one in which to be paired, or no longer is.
var errNoSeat = errors.New("no seat to be paired into")

// Pair seats a player in the oldest open room with this clock (nil for none), or else in a new one.
func (s *Service) Pair(ctx context.Context, player string, clock *TimeControl) (*Room, error) {
	pool, err := referee.PoolFor(clock)
	if err != nil {
		return nil, err
	}
	if err := s.mayStartGame(ctx, player, isDailyClock(clock)); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*store.Timeout)
	defer cancel()
	for {
		room, err := s.joinPool(ctx, pool, player)
		if errors.Is(err, errNoSeat) {
			room, err = s.meet(ctx, pool, player, clock)
		}
		if !errors.Is(err, errNoSeat) {
			return room, err
		}
	}
}

func (s *Service) joinPool(ctx context.Context, pool, player string) (*Room, error) {
	keys, err := s.backend.Store.Pool(ctx, pool, pairingCandidates)
	if err != nil {
		return nil, unavailable(err)
	}
	for _, key := range keys {
		if room, err := s.join(ctx, key, pool, player); !errors.Is(err, errNoSeat) {
			return room, err
		}
	}
	return nil, errNoSeat
}

// meet opens or joins the pool's next room. Its name is agreed through a ticket, so that two who
// ask at once both try to create the same room, and the one who fails sits down in it.
func (s *Service) meet(ctx context.Context, pool, player string, clock *TimeControl) (*Room, error) {
	ticket := "pairing:" + pool
	name, err := s.backend.Store.PutTicket(ctx, ticket, names.NewRoom(false), arrivalTime)
	if err != nil {
		return nil, unavailable(err)
	}
	_, first, err := referee.Open(Options{Name: &name, Clock: clock}, player, fairDice)
	if err != nil {
		return nil, err
	}
	room, err := s.create(ctx, name, first)
	if errors.Is(err, ErrRoomExists) {
		room, err = s.join(ctx, names.Key(name), pool, player)
	}
	if errors.Is(err, errNoSeat) {
		if err := s.backend.Store.DropTicket(ctx, ticket, name); err != nil {
			return nil, unavailable(err)
		}
	}
	return room, err
}

func (s *Service) join(ctx context.Context, key, pool, player string) (room *Room, err error) {
	err = s.inRoom(ctx, key, func(ctx context.Context, r *liveRoom) error {
		if r.log.state == nil {
			return errNoSeat
		}
		game, waits := r.log.state.PairableGame(pool, player, r.facts())
		if !waits {
			return errNoSeat
		}
		if err := r.execute(ctx, player, &Command{Type: Sit, ID: uuid.NewString(), Game: game}); err != nil {
			return err
		}
		room, err = r.view(ctx)
		return err
	})
	if errors.Is(err, ErrRoomFull) || errors.Is(err, ErrStaleGame) || errors.Is(err, ErrRoomNotFound) || errors.Is(err, ErrDamaged) {
		return nil, errNoSeat
	}
	return room, err
}
