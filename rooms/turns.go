package rooms

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/chessroom/chessroom/chess"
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

// takeWithin is take with a limit, which costs a timer only if the lock is held.
func (l lock) takeWithin(ctx context.Context, limit time.Duration) error {
	select {
	case l <- struct{}{}:
		return nil
	default:
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		return l.take(ctx)
	}
}

func (l lock) release() { <-l }

// exclusively runs work with the room's turn, for store.Timeout at most. Every method that touches
// the log or tells watchers anything runs under it. A panic costs only this room's cached state.
func (r *liveRoom) exclusively(ctx context.Context, work func(context.Context) error) (err error) {
	if r.service.node.Context().Err() != nil {
		return words.Refuse(ErrUnavailable, words.New("room.stopping", "the server is stopping"))
	}
	ctx, cancel := r.service.limit(ctx)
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

// limit is [context.WithTimeout] for store.Timeout. Work that nothing else can end, as a move is,
// shares a timer.
func (s *Service) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if ctx.Done() == nil {
		return s.deadlines.Context(), func() {}
	}
	return context.WithTimeout(ctx, store.Timeout)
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

// asPlayer is exclusively for a command.
func (r *liveRoom) asPlayer(player string, work func(context.Context) error) error {
	ctx := context.Background()
	if r.latest.Load() == nil { // A room that has not been read has no crowd, and anyone may be its player.
		return r.inLane(ctx, chess.White, work)
	}
	return r.asVisitor(ctx, player, work)
}

// asVisitor is exclusively by the visitor's lane if they are known to have a seat, and else by the door.
func (r *liveRoom) asVisitor(ctx context.Context, visitor string, work func(context.Context) error) error {
	if s := r.latest.Load(); s != nil {
		if color, seated := s.SeatOf(visitor); seated {
			return r.inLane(ctx, color, work)
		}
	}
	return r.byTheDoor(ctx, work)
}

// inLane is exclusively for what a player waits on. It is timed as a possible stall, but only from
// the head of their lane: the time behind their own commands is theirs, or a flood would buy some.
func (r *liveRoom) inLane(ctx context.Context, lane chess.Color, work func(context.Context) error) error {
	if err := r.lanes[lane].takeWithin(ctx, store.Timeout); err != nil {
		return err
	}
	defer r.lanes[lane].release()

	r.beginWait(lane)
	err := r.exclusively(ctx, work)
	r.endWait(lane, errors.Is(err, ErrUnavailable))
	return err
}
