package rooms

import (
	"context"
	"errors"
	"time"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

const (
	// nameTries bounds the search for a generated name that is free.
	nameTries = 16
	// arrivalTime is how long a room's creator is expected to take to open it.
	arrivalTime = 10 * time.Second
)

// Create makes a room and seats its creator.
func (s *Service) Create(ctx context.Context, player string, opts Options) (*Room, error) {
	name, first, err := referee.Open(opts, player, fairDice)
	if err != nil {
		return nil, err
	}
	if err := s.mayStartGame(ctx, player, isDailyClock(opts.Clock)); err != nil {
		return nil, err
	}
	if (opts.Computer != nil || opts.Exhibition != nil) && s.computerGames.Load() >= maxComputerGames {
		return nil, words.Refuse(ErrUnavailable, words.New("room.computerBusy", "the computer is playing as many games as it can; try again soon"))
	}
	aliases, err := s.aliasesFor(ctx, player, opts.Names)
	if err != nil {
		return nil, err
	}
	for try := 1; ; try++ {
		referee.GiveAliases(first, aliases)
		room, err := s.create(ctx, name, first)
		if !errors.Is(err, ErrRoomExists) || opts.Name != nil || try == nameTries {
			return room, err
		}
		if name, first, err = referee.Open(opts, player, fairDice); err != nil {
			return nil, err
		}
	}
}

func (s *Service) mayStartGame(ctx context.Context, player string, daily bool) error {
	if player == "" {
		return ErrNoPlayer
	}
	if s.cfg.Unlimited {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	open, err := s.backend.Store.CurrentGames(ctx, player)
	if len(open) >= maxGamesOpen {
		return ErrTooManyRooms
	}
	if err == nil && daily && len(open) >= maxDailyGames {
		return s.mayStartDailyGame(ctx, open)
	}
	return unavailable(err)
}

func (s *Service) create(ctx context.Context, name string, first []referee.Event) (room *Room, err error) {
	err = s.inRoom(ctx, names.Key(name), func(ctx context.Context, r *liveRoom) error {
		f, err := r.factsToJudgeBy(ctx)
		if err != nil {
			return err
		}
		if old := r.log.state; old != nil {
			if !old.IsDeserted() {
				return ErrRoomExists
			}
			if err := r.remove(ctx, &f); err != nil {
				return err
			}
		}
		if err := r.commit(ctx, referee.NoReceipt, first, &f); err != nil {
			return err
		}
		// Only rooms in memory count towards maxComputerGames, and nobody is in this one yet.
		if r.log.state.PlaysComputer() {
			s.holdFor(r, arrivalTime)
		}
		room, err = r.view(ctx)
		return err
	})
	if errors.Is(err, store.ErrConflict) || errors.Is(err, ErrDamaged) {
		return nil, ErrRoomExists
	}
	return room, err
}
