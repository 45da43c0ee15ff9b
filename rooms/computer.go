package rooms

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/store"
)

// thought is this node's search for the computer's next move in a room.
type thought struct {
	turn      computerTurn
	cancel    context.CancelFunc
	abandoned atomic.Bool
}

// computerTurn identifies what a search is for. When it changes, the search is of no use.
type computerTurn struct {
	game  string
	plies int
	start instant
	pace  millis
}

func (s *state) computerTurn() computerTurn {
	turn := computerTurn{game: s.game.id, plies: s.game.plies(), start: s.game.turnStart}
	if !s.game.stepping {
		turn.pace = s.settings.Pace
	}
	return turn
}

// searchOptions are the engine's orders for the side to move.
func (g *game) searchOptions() ai.Options {
	strength := g.mover().Computer
	opts := ai.Options{Level: strength.Level, Depth: strength.Depth, Book: true, Seed: rand.Uint64()}
	if g.clockRuns() {
		opts.Remaining, opts.Increment = g.left[g.turn()].duration(), millis(g.control.IncrementMs).duration()
	}
	return opts
}

// reconsider follows any change of state or presence. It stops a search that nobody wants now.
func (r *liveRoom) reconsider() {
	s := r.log.state
	r.countAsComputerGame(s != nil && s.hasComputer() && s.game.status() == Playing)
	if r.thought != nil && (s == nil || !s.wantsComputer(r.facts()) || s.computerTurn() != r.thought.turn) {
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
	if r.isThinking() || !s.hasComputer() {
		return
	}
	f := r.facts()
	if !s.wantsComputer(f) || !r.service.holdAgain(r) {
		return
	}
	ctx, cancel := context.WithCancel(r.service.ctx)
	t := &thought{turn: s.computerTurn(), cancel: cancel}
	r.thought = t
	r.atNextSweep(renewLease)

	pause := t.turn.pace
	if !s.isExhibition() { // A person does not answer to a metronome.
		pause = pause*2/3 + rand.N(pause*2/3+1)
	}
	notBefore := time.Now().Add((pause - f.now.since(t.turn.start)).duration())
	board, opts := s.game.board.Clone(), s.game.searchOptions()
	r.service.spawn(func() {
		defer r.service.release(r)
		defer cancel()
		err := r.think(ctx, t, board, opts, notBefore)
		if err != nil && ctx.Err() == nil && !errors.Is(err, ErrUnavailable) {
			r.service.cfg.Log.Error("the computer could not move", "error", err)
		}
		if err != nil {
			t.abandoned.Store(true) // The room's deadline brings another try.
		}
	})
}

func (r *liveRoom) think(ctx context.Context, t *thought, board *chess.Game, opts ai.Options, notBefore time.Time) error {
	found, err := r.service.backend.Searches.Play(ctx, board, opts)
	if err != nil {
		return err
	}
	select {
	case <-time.After(time.Until(notBefore)):
	case <-ctx.Done():
		return ctx.Err()
	}
	// Not ctx, which ends as soon as the move is folded in, before the watchers have heard of it.
	return r.exclusively(r.service.ctx, func(ctx context.Context) error {
		for {
			if err := r.refresh(ctx); err != nil || r.thought != t {
				return err
			}
			events := r.log.state.game.play(found.Move, millisOf(found.Elapsed))
			f, err := r.factsToJudgeBy(ctx)
			if err != nil {
				return err
			}
			if err := r.commit(ctx, noReceipt, events, f); !errors.Is(err, store.ErrConflict) {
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
