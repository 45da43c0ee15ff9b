package rooms

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
)

// pairingCandidates is how many open rooms are tried before a new one is opened.
const pairingCandidates = 8

// errNoSeat says that a room is not one in which to be paired, or no longer is.
var errNoSeat = errors.New("no seat to be paired into")

// Pair seats a player in the oldest open room with this clock (nil for none), or else in a new one.
func (s *Service) Pair(ctx context.Context, player string, clock *TimeControl) (*Room, error) {
	if err := clock.validate(); err != nil {
		return nil, err
	}
	pool := poolFor(clock)
	if pool == "" {
		return nil, words.Refuse(ErrBadRequest, words.New("room.pairingOdds", "quick pairing gives both players the same time"))
	}
	if err := s.mayStartGame(ctx, player); err != nil {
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
	first, err := (&Options{Name: &name, Clock: clock}).open(player, fairDice)
	if err != nil {
		return nil, err
	}
	room, err := s.create(ctx, first)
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
		state := r.log.state
		if state == nil || state.pool() != pool || state.hostHasGone(r.facts()) && !state.isSeated(player) {
			return errNoSeat
		}
		if err := r.execute(ctx, player, &Command{Type: Sit, ID: uuid.NewString(), Game: state.game.id}); err != nil {
			return err
		}
		room, err = r.view(ctx)
		return err
	})
	if errors.Is(err, ErrRoomFull) || errors.Is(err, ErrStaleGame) || errors.Is(err, ErrRoomNotFound) {
		return nil, errNoSeat
	}
	return room, err
}

// poolFor names the rooms that have this clock. A clock with odds has no pool.
func poolFor(clock *TimeControl) string {
	if clock == nil {
		return "untimed"
	}
	if creator, opponent := clock.initials(); creator != opponent {
		return ""
	}
	return fmt.Sprintf("%d+%d", clock.InitialMs, clock.IncrementMs)
}

// pool is empty unless someone waits here for an ordinary game with anyone.
func (s *state) pool() string {
	ordinary := !s.settings.Private && s.settings.Variant == chess.Standard && s.settings.FEN == ""
	if !ordinary || s.game.status() != Waiting || s.isDeserted() || s.hasComputer() {
		return ""
	}
	return poolFor(s.settings.Clock)
}

// hostHasGone tells a host who has been and gone from one who is still on the way.
func (s *state) hostHasGone(f *facts) bool {
	host := peopleIn(s.seats)[0]
	return !f.online(host) && f.lastCameOrWent(host) != 0
}
