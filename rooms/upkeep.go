package rooms

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/store"
)

const (
	deadlinesEvery = 100 * time.Millisecond
	lobbyEvery     = 250 * time.Millisecond
	sweepEvery     = time.Second
	pruneEvery     = time.Hour

	// A quiet room is read again after this many sweeps or a few more, in case a notice was lost.
	quietSweeps = 20

	wakeLease   = 2 * time.Second // for a claimed deadline, before it comes up again
	wakeBatch   = 256
	wakeWorkers = 64
)

func (s *Service) startUpkeep() {
	s.node.OnNewLease(s.listEveryoneAgain)
	s.node.OnOutage(s.correctClocks)
	s.every(deadlinesEvery, "deadlines", s.wakeDueRooms)
	s.every(lobbyEvery, "count of players", s.reportCensus)
	s.every(lobbyEvery, "lobby", s.pushLobby)
	s.every(matchEvery, "quick pairing", s.matchSeekers)
	s.every(sweepEvery, "sweep", s.sweep)
	if s.cfg.KeepGames > 0 {
		s.every(pruneEvery, "retention", func(ctx context.Context) error { return s.pruneGames(ctx, s.cfg.KeepGames) })
	}
}

// every has the host's log told what the store said, where a client would only hear "unavailable".
func (s *Service) every(interval time.Duration, name string, job func(context.Context) error) {
	s.node.Every(interval, name, func(ctx context.Context) error { return causeOf(job(ctx)) })
}

func (s *Service) wakeDueRooms(ctx context.Context) error {
	// By chance, or a deadline that a broken node has claimed would come up again at its own tick.
	pause(ctx, rand.N(deadlinesEvery/2))
	for {
		due, err := s.claimDue(ctx)
		if err != nil {
			return err
		}
		var waking errgroup.Group
		waking.SetLimit(wakeWorkers)
		for _, key := range due {
			waking.Go(func() error {
				err := s.inRoom(ctx, key, func(ctx context.Context, r *liveRoom) error { return r.wake(ctx) })
				if errors.Is(err, ErrDamaged) {
					err = s.postponeDamaged(ctx, key)
				}
				if errors.Is(err, store.ErrConflict) { // Whoever changed the room has set its deadline.
					return nil
				}
				return err
			})
		}
		if err := waking.Wait(); err != nil || len(due) < wakeBatch {
			return err
		}
	}
}

func (s *Service) claimDue(ctx context.Context) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	began := time.Now()
	due, err := s.backend.Store.ClaimDue(ctx, s.node.Now(), wakeLease, wakeBatch)
	// What has held up this node may have held up a move on another, and the report of that too.
	if err != nil || time.Since(began) > reportAfter {
		s.judgeAfter = time.Now().Add(deadlinesEvery + 2*reportAfter)
	}
	if len(due) > 0 {
		pause(ctx, time.Until(s.judgeAfter))
	}
	return due, err
}

func (s *Service) reportCensus(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	return s.census.report(ctx)
}

// sweep starts each room's routine chores, and tries again those that failed.
func (s *Service) sweep(context.Context) error {
	for _, r := range s.liveRooms() {
		chores := chore(r.routine.Swap(0))
		if r.age.Add(1) > quietSweeps && rand.N(quietSweeps/2) == 0 { // By chance, so not all at once.
			chores |= readLog | readPresence
		}
		r.nudge(chores)
	}
	return nil
}

func (s *Service) pruneGames(ctx context.Context, keep time.Duration) error {
	before := s.node.Now().Add(-keep)
	if copyResults := s.backend.BeforePruning; copyResults != nil {
		// A full store takes no copies until it has been pruned.
		if err := causeOf(copyResults(ctx)); err != nil && !errors.Is(err, store.ErrFull) {
			return err
		}
	}
	pruned, err := s.backend.Store.PruneGames(ctx, before)
	if pruned > 0 {
		s.cfg.Log.Info("deleted finished games past their retention", "games", pruned)
	}
	return err
}

// listEveryoneAgain follows the loss of this node's lease, which took its visitors offline.
func (s *Service) listEveryoneAgain() {
	s.census.forgetReports()
	for _, r := range s.liveRooms() {
		r.nudge(listVisitors)
	}
}

// correctClocks follows an outage, through which watchers have gone on counting down.
func (s *Service) correctClocks() {
	for _, r := range s.liveRooms() {
		r.nudge(readLog | showClocks)
	}
}

// playerChanged follows a change to a player's name, or to anyone's if player is empty.
func (s *Service) playerChanged(player string) {
	for _, r := range s.liveRooms() {
		if player == "" || r.mentions(player) {
			r.nudge(readNames)
		}
	}
}
