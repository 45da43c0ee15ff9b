package director

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms"
)

const (
	claimEvery    = 250 * time.Millisecond
	claimLease    = 3 * time.Second // so also how often open games are read when no notice comes
	claimBatch    = 32
	takeOverAfter = 2 * time.Second
	// tendRest lets results that come together share one write.
	tendRest = 200 * time.Millisecond
	workers  = 32 // for one tournament's rooms
)

func (d *Director) wakeDue(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	due, err := d.cfg.Store.ClaimDocs(ctx, Kind.Name, d.node.Now(), claimLease, claimBatch)
	for _, doc := range due {
		d.wake(doc.ID)
	}
	return err
}

// CopyResults returns once every tournament has the results of the games that had ended before the
// call. After a long stop, those games may be past their retention already.
func (d *Director) CopyResults(ctx context.Context) error {
	for item, err := range d.docs.All(ctx, playingTag) {
		if err == nil && item.Value.HasWork() {
			err = d.tend(ctx, item.Value.ID)
		}
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
	}
	return nil
}

// wake has a tournament tended soon. It does not block. What fails comes due again.
func (d *Director) wake(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	_, tending := d.tending[id]
	if d.tending[id] = true; !tending {
		d.node.Go(func() { d.keepTending(id) })
	}
}

func (d *Director) keepTending(id string) {
	ctx := d.node.Context()
	for ctx.Err() == nil && d.takeWake(id) {
		if err := d.tend(ctx, id); err != nil && !errors.Is(err, ErrNotFound) && ctx.Err() == nil {
			d.failures.Do(func() { d.cfg.Log.Warn("a tournament could not be brought up to date", "error", err) })
		}
		select {
		case <-time.After(tendRest):
		case <-ctx.Done():
		}
	}
}

func (d *Director) takeWake(id string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.tending[id] {
		delete(d.tending, id)
		return false
	}
	d.tending[id] = false
	return true
}

// tend brings a tournament and its rooms into agreement, and starts whatever is due. Any number of
// nodes may do so at once.
func (d *Director) tend(ctx context.Context, id string) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // One tournament must not end every game on the node.
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	s, err := d.tendOnce(ctx, id)
	if err == nil && slices.ContainsFunc(s.OpenGames(), func(g tournament.Game) bool { return !g.Opened }) {
		s, err = d.tendOnce(ctx, id)
	}
	if err == nil && s.IsRoundDue(d.facts()) {
		err = d.startDueRound(ctx, id)
	}
	return err
}

func (d *Director) tendOnce(ctx context.Context, id string) (*tournament.State, error) {
	f, err := d.factsToJudgeBy(ctx)
	if err != nil {
		return nil, err
	}
	s, err := d.state(ctx, id)
	if err != nil {
		return nil, err
	}
	report, err := d.askRooms(ctx, s, f)
	if err != nil {
		return nil, err
	}
	commands := []tournament.Command{report}
	if s.IsRunningArena() || report.HasForfeit() {
		if f.People, err = d.people(ctx, s); err != nil {
			return nil, err
		}
	}
	if s.IsRunningArena() {
		commands = append(commands, d.mirror.present())
	} else if next, err := s.After(f, report); err == nil && next == s && !s.IsGone() {
		return s, nil
	}
	s, _, err = d.update(ctx, id, func(s *tournament.State) (*tournament.State, error) { return s.After(f, commands...) })
	return s, err
}

func inParallel(n int, work func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(workers)
	for i := range n {
		group.Go(func() error { return work(i) })
	}
	return group.Wait()
}

// askRooms stops the games that are not wanted, opens those that are missing, and reads the others.
func (d *Director) askRooms(ctx context.Context, s *tournament.State, f *tournament.Facts) (tournament.Report, error) {
	var mu sync.Mutex
	report := tournament.Report{Outcomes: map[string]arranged.Outcome{}, Extended: map[string]int64{}}
	err := inParallel(len(s.Stops), func(i int) error {
		done, err := d.stop(ctx, s.Stops[i], f)
		mu.Lock()
		defer mu.Unlock()
		if done {
			report.Stopped = append(report.Stopped, s.Stops[i].Game)
		}
		return err
	})
	if err != nil {
		return report, err
	}

	games, running := s.OpenGames(), false
	err = inParallel(len(games), func(i int) error {
		outcome, err := d.follow(ctx, s.ID, games[i])
		mu.Lock()
		defer mu.Unlock()
		report.Outcomes[games[i].ID], running = outcome, running || outcome.Stage == arranged.Running
		if games[i].Extending {
			report.Extended[games[i].ID] = games[i].Terms.NoShowMs
		}
		return err
	})
	if err != nil || running || len(games) == 0 {
		return report, err
	}

	copied := s.CopiedGames()
	err = inParallel(len(copied), func(i int) error {
		outcome, err := d.cfg.Arranger.Outcome(ctx, copied[i])
		mu.Lock()
		defer mu.Unlock()
		if outcome.Stage == arranged.Running {
			report.Revived = append(report.Revived, copied[i])
		}
		if errors.Is(err, rooms.ErrUnavailable) {
			return err
		}
		return nil // A game that has been pruned, or damaged, leaves its result as it was copied.
	})
	return report, err
}

func (d *Director) stop(ctx context.Context, stop tournament.Stop, f *tournament.Facts) (done bool, err error) {
	switch err := d.cfg.Arranger.Rule(ctx, stop.Game, stop.Ruling()); {
	case errors.Is(err, rooms.ErrGameNotFound):
		return !stop.MayStillOpen(f), nil
	case errors.Is(err, rooms.ErrDamaged):
		return true, nil
	default:
		return err == nil, err
	}
}

// follow returns how a game stands, after opening it if it is missing.
func (d *Director) follow(ctx context.Context, id string, game tournament.Game) (outcome arranged.Outcome, err error) {
	if game.Opened {
		outcome, err = d.cfg.Arranger.Outcome(ctx, game.ID)
	}
	if errors.Is(err, rooms.ErrGameNotFound) {
		outcome, err = d.reopen(ctx, id, game)
	} else if !game.Opened {
		outcome, err = d.arrange(ctx, game.Game)
	}
	if err == nil && game.Extending {
		err = d.cfg.Arranger.Rule(ctx, game.ID, arranged.Ruling{Stage: arranged.Running, NoShowMs: game.Terms.NoShowMs})
	}
	if errors.Is(err, rooms.ErrDamaged) { // The organiser is left to restart it, or to enter its result.
		return arranged.Outcome{Stage: arranged.CalledOff}, nil
	}
	return outcome, err
}

// reopen opens a game that a failover has lost, but not one that has been copied and pruned since
// its board was read.
func (d *Director) reopen(ctx context.Context, id string, game tournament.Game) (arranged.Outcome, error) {
	s, err := d.state(ctx, id)
	if err != nil {
		return arranged.Outcome{}, err
	}
	if !slices.ContainsFunc(s.OpenGames(), func(g tournament.Game) bool { return g.ID == game.ID }) {
		return arranged.Outcome{Stage: arranged.CalledOff}, nil // A board that has closed ignores it.
	}
	return d.arrange(ctx, game.Game)
}
