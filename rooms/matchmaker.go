package rooms

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

const (
	matchEvery   = 500 * time.Millisecond
	matchWorkers = 8
)

// matchSeekers brings together those who wait for one clock in rooms of their own. Every node works
// out the same matches from the same lobby, and compare-and-set lets each happen once.
func (s *Service) matchSeekers(ctx context.Context) error {
	if s.Stats().Rooms == 0 { // Whoever waits does so through another node.
		return nil
	}
	waiting, err := s.waitingHosts(ctx)
	if err != nil {
		return err
	}
	for {
		damaged, err := s.bringAllTogether(ctx, referee.Matches(waiting))
		if err != nil || len(damaged) == 0 {
			return err
		}
		// Or whoever was matched with one of them would be again, each time.
		waiting = slices.DeleteFunc(waiting, func(w referee.Waiter) bool { return slices.Contains(damaged, w) })
	}
}

// bringAllTogether returns those whose rooms have turned out to be damaged.
func (s *Service) bringAllTogether(ctx context.Context, matches []referee.Match) (damaged []referee.Waiter, err error) {
	outcomes := make([]error, len(matches))
	var matching errgroup.Group
	matching.SetLimit(matchWorkers)
	for i, match := range matches {
		matching.Go(func() error {
			if outcomes[i] = s.bringTogether(ctx, match); errors.Is(outcomes[i], ErrDamaged) || errors.Is(outcomes[i], errNoSeat) {
				return nil
			}
			return outcomes[i]
		})
	}
	err = matching.Wait()
	for i, match := range matches {
		if errors.Is(outcomes[i], ErrDamaged) {
			damaged = append(damaged, s.damagedOf(ctx, match)...)
		}
	}
	return damaged, err
}

func (s *Service) damagedOf(ctx context.Context, match referee.Match) []referee.Waiter {
	return slices.DeleteFunc([]referee.Waiter{match.Host, match.Seeker}, func(w referee.Waiter) bool {
		_, err := s.Room(ctx, w.Room)
		return !errors.Is(err, ErrDamaged)
	})
}

// waitingHosts returns those who are online in a room of any pool, the longest wait first.
func (s *Service) waitingHosts(ctx context.Context) (waiting []referee.Waiter, err error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	for cursor := ""; ; {
		page, next, err := s.backend.Store.ShelfListings(ctx, store.Open, cursor, lobbyPageSize)
		if err != nil {
			return nil, unavailable(err)
		}
		for _, listing := range page {
			if listing.Pool == "" {
				continue
			}
			if line := s.readListing(listing); line != nil {
				waiting = append(waiting, line.Waiter(listing.Pool))
			}
		}
		if cursor = next; cursor == "" {
			slices.Reverse(waiting)
			return waiting, nil
		}
	}
}

// bringTogether begins a transfer, and sees it through. No write spans two rooms, so the seeker's is
// locked first: nobody can sit down there while the seeker sits down in the other.
func (s *Service) bringTogether(ctx context.Context, match referee.Match) error {
	to := referee.Transfer{Room: match.Host.Room}
	err := s.inRoom(ctx, names.Key(to.Room), func(_ context.Context, r *liveRoom) error {
		if r.log.state == nil {
			return errNoSeat
		}
		game, waits := r.log.state.PairableGame(match.Host.Pool, match.Seeker.Player, r.facts())
		if !waits {
			return errNoSeat
		}
		to.Game, to.After = game, r.log.head.ID
		return nil
	})
	if err != nil {
		return err
	}
	from, seeker := names.Key(match.Seeker.Room), match.Seeker.Player
	err = s.amend(ctx, from, func(_ context.Context, r *liveRoom) ([]referee.Event, error) {
		if r.log.state == nil {
			return nil, errNoSeat
		}
		if events := r.log.state.BeginTransfer(seeker, match.Host.Pool, to, r.facts()); events != nil {
			return events, nil
		}
		return nil, errNoSeat
	})
	if err != nil {
		return err
	}
	return s.finishTransfer(ctx, from, seeker, to)
}

// finishTransfer may be run any number of times, on any nodes at once, and all come to the same end.
func (s *Service) finishTransfer(ctx context.Context, from, seeker string, to referee.Transfer) error {
	err := s.amend(ctx, names.Key(to.Room), func(_ context.Context, r *liveRoom) ([]referee.Event, error) {
		if r.log.head.ID != to.After {
			return nil, nil
		}
		return r.log.state.Admit(seeker), nil
	})
	if err != nil && !errors.Is(err, ErrDamaged) {
		return err
	}
	arrived, err := s.playsIn(ctx, to.Game, seeker)
	if err != nil {
		return err
	}
	return s.amend(ctx, from, func(_ context.Context, r *liveRoom) ([]referee.Event, error) {
		if r.log.state == nil {
			return nil, nil
		}
		return r.log.state.EndTransfer(to, arrived), nil
	})
}

// playsIn asks the game's record, which still knows when its room has moved on or closed.
func (s *Service) playsIn(ctx context.Context, game, player string) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	record, err := s.gameRecord(ctx, game)
	if errors.Is(err, ErrGameNotFound) || errors.Is(err, ErrDamaged) {
		return false, nil
	}
	return len(record.Players) > 1 && slices.Contains(record.Players, player), err
}

// resumeTransfer takes up a transfer whose node has not finished it in time. It does not wait for
// the other room, as it holds this one's turn. If it fails, the deadline comes up again.
func (r *liveRoom) resumeTransfer() {
	if to, seeker := r.log.state.PendingTransfer(); to != nil {
		s := r.service
		s.node.Go(func() { _ = s.finishTransfer(s.node.Context(), r.log.key, seeker, *to) })
	}
}
