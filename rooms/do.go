package rooms

import (
	"context"
	"errors"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// Do carries out a command as the visit's player, and returns once it is stored.
func (v *Visit) Do(_ context.Context, cmd Command) error {
	return v.room.command(v.player, &cmd, func(context.Context) error {
		if !v.watching.Load() {
			return ErrRoomNotFound
		}
		return nil
	})
}

// Do is [Visit.Do] for a player who need not be visiting the named room. It does not make them
// count as online there.
func (s backstage) Do(_ context.Context, name, player string, cmd Command) error {
	r := s.hold(names.Key(name))
	defer s.release(r)
	err := r.command(player, &cmd, func(ctx context.Context) error {
		if len(r.audience()) > 0 {
			return nil // Notices keep it up to date.
		}
		return r.refresh(ctx)
	})
	if errors.Is(err, ErrUnavailable) {
		s.holdFor(r, arrivalTime) // The stall must still be known when the command comes again.
	}
	return err
}

// command carries out cmd with the room's turn, unless prepare fails.
func (r *liveRoom) command(player string, cmd *Command, prepare func(context.Context) error) error {
	if err := referee.Validate(cmd); err != nil {
		return err
	}
	work := func(ctx context.Context) error {
		if err := prepare(ctx); err != nil {
			return err
		}
		if cmd.Type == Say {
			return r.say(ctx, player, cmd)
		}
		return r.execute(ctx, player, cmd)
	}
	// A command that has arrived is carried out, even if its sender goes without waiting.
	return r.asPlayer(player, work)
}

// execute carries out a command. It tries the cached state first, since a successful append proves
// that state current. Any other outcome stands only if the store, read again, bears it out.
func (r *liveRoom) execute(ctx context.Context, player string, cmd *Command) error {
	// These turn on presence, which an append does not prove.
	fresh := cmd.Type == Sit || cmd.Type == Request || cmd.Type == Claim
	for ; ; fresh = true {
		if fresh {
			if err := r.refresh(ctx); err != nil {
				return err
			}
		}
		stored, err := r.attempt(ctx, player, cmd, fresh)
		if stored || errors.Is(err, ErrUnavailable) || fresh && !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}

func (r *liveRoom) attempt(ctx context.Context, player string, cmd *Command, fresh bool) (stored bool, err error) {
	if r.log.state == nil {
		return false, ErrRoomNotFound
	}
	receipt := referee.ReceiptFor(player, cmd.ID)
	if r.log.state.Remembers(receipt) {
		return false, nil
	}
	f, err := r.factsToJudgeBy(ctx)
	if err != nil {
		return false, err
	}
	if cmd.Type == referee.Claim {
		if f.Names, err = r.lookUp(ctx, r.log.state.People()); err != nil {
			return false, err
		}
	}
	if events := r.log.state.OverdueBefore(player, cmd, &f); events != nil {
		if !fresh {
			return false, nil // Another node may have reported a stall.
		}
		if err := r.commit(ctx, referee.NoReceipt, events, &f); err != nil {
			return false, err
		}
	}
	events, err := r.log.state.Decide(player, cmd, &f)
	if err != nil || len(events) == 0 {
		return false, err
	}
	if cmd.Type == Sit || cmd.Type == Request && cmd.Kind == Ask {
		if err := r.service.mayStartGame(ctx, player, r.log.state.IsDaily()); err != nil {
			return false, err
		}
	}
	err = r.commit(ctx, receipt, events, &f)
	return err == nil, err
}
