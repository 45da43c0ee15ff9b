package rooms

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// thought is this node's search for the computer's next move in a room.
type thought struct {
	turn      referee.ComputerTurn
	cancel    context.CancelFunc
	abandoned atomic.Bool
}

// reconsiderSearch stops a search that nobody wants now.
func (r *liveRoom) reconsiderSearch() {
	s := r.log.state
	r.countAsComputerGame(s != nil && s.PlaysComputer())
	if r.thought != nil && (s == nil || !s.WantsComputer(r.facts()) || s.ComputerTurn() != r.thought.turn) {
		r.thought.cancel()
		r.thought = nil
	}
}

func (r *liveRoom) countAsComputerGame(counts bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	counts = counts && !r.released
	switch {
	case counts && !r.computerGame:
		r.service.computerGames.Add(1)
	case !counts && r.computerGame:
		r.service.computerGames.Add(-1)
	}
	r.computerGame = counts
}

// startThinking starts a search if it is the computer's turn. Only the node that changed the room,
// took a new visitor or claimed the deadline calls it; if two do, the first to append wins.
func (r *liveRoom) startThinking() {
	s := r.log.state
	if r.isThinking() || !s.PlaysComputer() {
		return
	}
	f := r.facts()
	if !s.WantsComputer(f) || !r.service.holdAgain(r) {
		return
	}
	ctx, cancel := context.WithCancel(r.service.node.Context())
	t := &thought{turn: s.ComputerTurn(), cancel: cancel}
	r.thought = t
	r.atNextSweep(renewLease)

	search := s.Search(f)
	notBefore := time.Now().Add(search.Wait)
	r.service.node.Go(func() {
		defer r.service.release(r)
		defer cancel()
		err := r.think(ctx, t, search, notBefore)
		if err != nil && ctx.Err() == nil && !errors.Is(err, ErrUnavailable) && !errors.Is(err, ErrDamaged) {
			r.service.cfg.Log.Error("the computer could not move", "error", err)
		}
		if err != nil {
			t.abandoned.Store(true) // The room's deadline brings another try.
		}
	})
}

func (r *liveRoom) think(ctx context.Context, t *thought, search referee.Search, notBefore time.Time) error {
	found, err := r.service.backend.Searches.Play(ctx, search.Game, search.Options)
	if err != nil {
		return err
	}
	select {
	case <-time.After(time.Until(notBefore)):
	case <-ctx.Done():
		return ctx.Err()
	}
	// Not ctx, which ends as soon as the move is folded in, before the watchers have heard of it.
	return r.exclusively(r.service.node.Context(), func(ctx context.Context) error {
		for {
			if err := r.refresh(ctx); err != nil || r.thought != t {
				return err
			}
			events := r.log.state.PlayFound(found.Move, found.Elapsed)
			f, err := r.factsToJudgeBy(ctx)
			if err != nil {
				return err
			}
			if err := r.commit(ctx, referee.NoReceipt, events, &f); !errors.Is(err, store.ErrConflict) {
				return err
			}
		}
	})
}

// renewLease keeps other nodes from taking over a search that is still alive.
func (r *liveRoom) renewLease(ctx context.Context) error {
	if !r.isThinking() {
		return nil
	}
	r.atNextSweep(renewLease)
	if err := r.log.reschedule(ctx, r.facts()); !errors.Is(err, store.ErrConflict) {
		return err
	}
	return nil
}

func (r *liveRoom) isThinking() bool { return r.thought != nil && !r.thought.abandoned.Load() }
