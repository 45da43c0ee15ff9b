package bots

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
)

const (
	maxScans     = 2   // searches of all players at once, on one node
	maxNamesakes = 100 // that such a search considers
	maxFound     = 20  // by part of a name
)

// Refusals of a name. A member who is hidden from the asker is not found.
var (
	ErrNotFound  = words.Error("bot.noSuchName", "nobody here has that name")
	ErrAmbiguous = words.Error("bot.ambiguousName", "several people have that name; use a username")
)

// Asker is someone who looks others up.
type Asker struct {
	ID      string
	Insider bool // a member or a host, and not a bot of theirs
}

// Sees reports whether an asker may look a player up, or challenge them. Nobody sees one who is barred.
func (r *Registry) Sees(ctx context.Context, asker Asker, player store.Player) (bool, error) {
	switch {
	case player.ID == "" || player.Erased || player.Blocked:
		return false, nil
	case player.IsBot():
		return r.Admit(ctx) == nil, nil
	case asker.Insider || asker.ID == player.ID:
		return true, nil
	}
	standing, err := r.cfg.Roster.Of(ctx, player.ID)
	return !standing.Member && err == nil, err
}

// FindID returns the player with an id, if the asker sees them.
func (r *Registry) FindID(ctx context.Context, asker Asker, id string) (store.Player, error) {
	player, err := r.cfg.Players.Admit(ctx, id)
	if words.Of(err) != nil { // A refusal, and not the store's failure.
		return store.Player{}, ErrNotFound
	}
	if err != nil {
		return store.Player{}, err
	}
	if seen, err := r.Sees(ctx, asker, player); !seen {
		return store.Player{}, cmp.Or(err, ErrNotFound)
	}
	return player, nil
}

// FindUsername returns whoever has a username, in any case.
func (r *Registry) FindUsername(ctx context.Context, asker Asker, username string) (Account, error) {
	key := names.Key(username)
	id, err := r.holderOf(ctx, key)
	if err != nil || id == "" {
		return Account{}, cmp.Or(err, ErrNotFound)
	}
	player, err := r.FindID(ctx, asker, id)
	if err != nil {
		return Account{}, err
	}
	account, err := r.account(ctx, player)
	if err != nil || key != names.Key(account.Username) && key != names.Key(player.Username) {
		return Account{}, cmp.Or(err, ErrNotFound)
	}
	return account, nil
}

func (r *Registry) holderOf(ctx context.Context, key string) (string, error) {
	if suffix, isPersons := suffixOf(key); isPersons {
		return r.suffixes.holder(ctx, suffix)
	}
	return r.claimant(ctx, key)
}

// Find is FindUsername, and failing that finds a person by their plain name: the only one who has
// it, or the only one of those who is connected.
func (r *Registry) Find(ctx context.Context, asker Asker, name string) (Account, error) {
	if account, err := r.FindUsername(ctx, asker, name); !errors.Is(err, ErrNotFound) {
		return account, err
	}
	found, err := r.peopleCalled(ctx, asker, name)
	if err != nil || len(found) == 0 {
		return Account{}, cmp.Or(err, ErrNotFound)
	}
	if len(found) > 1 {
		connected, err := r.Connected(ctx)
		found = slices.DeleteFunc(found, func(p store.Player) bool { return !slices.Contains(connected, p.ID) })
		if err != nil || len(found) != 1 {
			return Account{}, cmp.Or(err, ErrAmbiguous)
		}
	}
	return r.account(ctx, found[0])
}

// peopleCalled reads every player, as names have no index.
func (r *Registry) peopleCalled(ctx context.Context, asker Asker, name string) ([]store.Player, error) {
	select {
	case r.scans <- struct{}{}:
		defer func() { <-r.scans }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	key := names.Key(name)
	var called []store.Player
	err := r.cfg.Store.EachPlayer(ctx, func(p store.Player) error {
		if !p.IsBot() && len(called) < maxNamesakes && names.Key(p.Name) == key {
			called = append(called, p)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return r.seenBy(ctx, asker, called)
}

func (r *Registry) seenBy(ctx context.Context, asker Asker, all []store.Player) (seen []store.Player, err error) {
	for _, player := range all {
		if sees, err := r.Sees(ctx, asker, player); err != nil {
			return nil, err
		} else if sees {
			seen = append(seen, player)
		}
	}
	return seen, nil
}

// Search finds others by part of their name, among those who are connected and the members that
// the asker sees. It also returns who is connected.
func (r *Registry) Search(ctx context.Context, asker Asker, text string) (found []store.Player, connected []string, err error) {
	if text = names.Key(text); text == "" {
		return nil, nil, nil
	}
	if connected, err = r.Connected(ctx); err != nil {
		return nil, nil, err
	}
	ids := slices.Clone(connected)
	if asker.Insider {
		roster, err := r.cfg.Roster.All(ctx)
		if err != nil {
			return nil, nil, err
		}
		for _, person := range roster {
			ids = append(ids, person.ID)
		}
	}
	byID, err := r.cfg.Players.LookUp(ctx, ids)
	if err != nil {
		return nil, nil, err
	}
	for id, player := range byID {
		if id != asker.ID && strings.Contains(names.Key(player.Name), text) {
			found = append(found, player)
		}
	}
	// The shortest first, so that a whole name is never crowded out.
	slices.SortFunc(found, func(a, b store.Player) int {
		return cmp.Or(cmp.Compare(len(a.Name), len(b.Name)), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	found, err = r.seenBy(ctx, asker, found[:min(len(found), maxNamesakes)])
	return found[:min(len(found), maxFound)], connected, err
}

// Connected returns, sorted, the ids of the bots and people who have a connection to any node.
func (r *Registry) Connected(ctx context.Context) ([]string, error) {
	return r.roll.call(ctx, r.cfg.Connected)
}

// Online returns the bots that are connected, by username.
func (r *Registry) Online(ctx context.Context) ([]Account, error) {
	ids, err := r.Connected(ctx)
	if err != nil || r.Admit(ctx) != nil {
		return nil, err
	}
	found, err := r.cfg.Players.LookUp(ctx, ids)
	if err != nil {
		return nil, err
	}
	var online []Account
	for _, player := range found {
		if player.IsBot() && !player.Blocked {
			account, err := r.account(ctx, player)
			if err != nil {
				return nil, err
			}
			online = append(online, account)
		}
	}
	slices.SortFunc(online, func(a, b Account) int { return cmp.Compare(names.Key(a.Username), names.Key(b.Username)) })
	return online, nil
}
