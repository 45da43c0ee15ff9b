package director

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/words"
)

// Do carries out an organiser's command.
func (d *Director) Do(ctx context.Context, by tournament.Caller, id string, command tournament.Command) (tournament.View, error) {
	return d.DoFor(ctx, by, id, "", command)
}

// DoFor carries out a command about a player, who may give it as an organiser may, as may a bot's owner.
func (d *Director) DoFor(ctx context.Context, by tournament.Caller, id, player string, command tournament.Command) (tournament.View, error) {
	owns, err := d.ownsAll(ctx, by, player)
	if err != nil {
		return tournament.View{}, err
	}
	s, err := d.change(ctx, id, func(s *tournament.State, f *tournament.Facts) (*tournament.State, error) {
		if !s.IsOrganiser(by) && by.Player != player && !owns {
			return nil, ErrNotOrganiser
		}
		next, err := s.After(f, command)
		if err == nil && next.Settings.Rated != s.Settings.Rated && !by.Host {
			return nil, errRatedByHost
		}
		return next, err
	})
	return d.answer(ctx, by, s, err)
}

// Join adds the caller.
func (d *Director) Join(ctx context.Context, by tournament.Caller, id string) (tournament.View, error) {
	s, err := d.join(ctx, by, id, by.Player)
	return d.answer(ctx, by, s, err)
}

func (d *Director) join(ctx context.Context, by tournament.Caller, id string, ids ...string) (*tournament.State, error) {
	return d.change(ctx, id, func(s *tournament.State, f *tournament.Facts) (*tournament.State, error) {
		return s.After(f, tournament.Join{Players: ids, ByOrganiser: s.IsOrganiser(by)})
	})
}

// Add is how an organiser adds people with no device, by their names, a host players by their
// ids, and anyone their own bots. It adds all of them or none.
func (d *Director) Add(ctx context.Context, by tournament.Caller, id string, named, ids []string) (tournament.View, error) {
	s, err := d.add(ctx, by, id, named, ids)
	return d.answer(ctx, by, s, err)
}

func (d *Director) add(ctx context.Context, by tournament.Caller, id string, named, ids []string) (*tournament.State, error) {
	if err := history.CheckSize(len(ids), 0); err == nil && len(named) == 0 {
		if owns, err := d.ownsAll(ctx, by, ids...); err != nil {
			return nil, err
		} else if owns {
			return d.enterBots(ctx, by, id, ids)
		}
	}
	if len(ids) > 0 && !by.Host {
		return nil, words.Refuse(ErrNotHost, words.New("tournament.addNeedsHost", "only a host may add another player"))
	}
	s, err := d.organised(ctx, by, id)
	if err != nil {
		return nil, err
	}
	if err := history.CheckSize(len(named)+len(ids), 0); err != nil {
		return nil, words.Refuse(tournament.ErrFull, words.Of(err))
	}
	if err := d.checkPlayers(ctx, ids); err != nil {
		return nil, err
	}
	newIDs := make([]string, len(named))
	for i := range named {
		if named[i], err = names.Player(named[i]); err != nil {
			return nil, err
		}
		if newIDs[i], err = d.idFor(ctx, s, named[i]); err != nil {
			return nil, err
		}
	}
	joins := []tournament.Command{
		tournament.Join{Players: ids, ByOrganiser: true}, tournament.Join{Players: newIDs, NoDevice: true, ByOrganiser: true},
	}
	if _, err := s.After(d.facts(), joins...); err != nil { // First, so that a refusal leaves no players behind.
		return nil, err
	}
	if err := inParallel(len(named), func(i int) error {
		_, err := d.cfg.Players.Add(ctx, newIDs[i], named[i])
		return err
	}); err != nil {
		return nil, err
	}
	return d.change(ctx, id, func(s *tournament.State, f *tournament.Facts) (*tournament.State, error) { return s.After(f, joins...) })
}

func (d *Director) checkPlayers(ctx context.Context, ids []string) error {
	if slices.ContainsFunc(ids, func(id string) bool { return uuid.Validate(id) != nil }) {
		return tournament.ErrNoPlayer
	}
	found, err := d.cfg.Players.LookUp(ctx, ids)
	for _, id := range ids {
		if player, known := found[id]; err == nil && (!known || player.Erased || player.Blocked) {
			return tournament.ErrNoPlayer
		}
	}
	return err
}

// idFor gives a name the same id each time in one tournament, until its holder is erased or renamed.
func (d *Director) idFor(ctx context.Context, s *tournament.State, name string) (string, error) {
	for n := 0; ; n++ {
		id := s.NamedID(name, n)
		found, err := d.cfg.Players.LookUp(ctx, []string{id})
		if player, known := found[id]; !known || !player.Erased && names.Key(player.Name) == names.Key(name) {
			return id, err
		}
	}
}

// organised reads a tournament for its organiser.
func (d *Director) organised(ctx context.Context, by tournament.Caller, id string) (*tournament.State, error) {
	switch s, err := d.state(ctx, id); {
	case err != nil:
		return nil, err
	case s.Deleted:
		return nil, ErrNotFound
	case !s.IsOrganiser(by):
		return nil, ErrNotOrganiser
	default:
		return s, nil
	}
}
