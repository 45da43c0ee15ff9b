package rooms

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
)

// Work reaches a room's turn by one of three ways. Each player has a lane, all other callers share
// the door, and the room's own chores go straight to it. A lane and the door let one through at a
// time, so a move waits behind a handful at most, however many others have come.

// lock can be waited for with a deadline, and is given in the order in which it was asked for.
type lock chan struct{}

func newLock() lock { return make(lock, 1) }

func (l lock) take(ctx context.Context) error {
	select {
	case l <- struct{}{}:
		return nil
	case <-ctx.Done():
		return unavailable(ctx.Err())
	}
}

func (l lock) release() { <-l }

// exclusively runs work with the room's turn, for store.Timeout at most. Every method that touches
// the log or tells watchers anything runs under it. A panic costs only this room's cached state.
func (r *liveRoom) exclusively(ctx context.Context, work func(context.Context) error) (err error) {
	if r.service.node.Context().Err() != nil {
		return words.Refuse(ErrUnavailable, words.New("room.stopping", "the server is stopping"))
	}
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	if err := r.turn.take(ctx); err != nil {
		return err
	}
	defer func() {
		if cause := recover(); cause != nil {
			r.service.cfg.Log.Error("panic in a room", "cause", cause, "stack", string(debug.Stack()))
			r.log.forget()
			r.atNextSweep(readLog)
			err = fmt.Errorf("internal error: %v", cause)
		}
		r.turn.release()
	}()
	return r.service.noteDamage("room", r.log.key, work(ctx))
}

// byTheDoor is exclusively for work that a crowd may ask for, and on which no clock waits.
func (r *liveRoom) byTheDoor(ctx context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	if err := r.door.take(ctx); err != nil {
		return err
	}
	defer r.door.release()
	return r.exclusively(ctx, work)
}

// asPlayer is exclusively for a command. A seated player's is timed as a possible stall, but only
// from the head of their lane: the time behind their own commands is theirs, or a flood would buy some.
func (r *liveRoom) asPlayer(ctx context.Context, player string, work func(context.Context) error) error {
	var lane int // A room that has not been read has no crowd, and anyone may be its player.
	if s := r.latest.Load(); s != nil {
		color, seated := s.SeatOf(player)
		if !seated {
			return r.byTheDoor(ctx, work)
		}
		lane = int(color)
	}
	queueing, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	if err := r.lanes[lane].take(queueing); err != nil {
		return err
	}
	defer r.lanes[lane].release()

	ended := r.beginWait(lane)
	err := r.exclusively(ctx, work)
	ended(errors.Is(err, ErrUnavailable))
	return err
}
