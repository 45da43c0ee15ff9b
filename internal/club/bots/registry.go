// Package bots keeps the programs that play here, and the usernames by which programs know everyone.
//
// A bot is a player with tokens of its own, so none of them can act as its owner. Its username is its
// name when it became a bot, and is held by a claim: a document whose id is the name in any case.
package bots

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/club/settings"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
	"github.com/chessroom/chessroom/internal/words"
)

// The most bots that one person owns. A host may make a class's.
const (
	maxOwned       = 5
	maxOwnedByHost = 100
)

// The refusals.
var (
	ErrForbidden     = words.Error("bot.forbidden", "the host has turned off bots")
	ErrCannotUpgrade = words.Error("bot.cannotUpgrade", "a host, a member or the owner of a bot cannot become a bot; make a bot on the page “Your bots”, and use its token")
	ErrOwnsNone      = words.Error("bot.ownsNone", "a bot cannot own a bot")
	ErrNoBot         = words.Error("bot.notYours", "you have no such bot")
	ErrTooMany       = errors.New("too many bots")
)

// Config is what a Registry needs. [Registry.RemoveAll] needs only Store, Players and Log.
type Config struct {
	Store    store.Store
	Players  *players.Directory
	Roster   *members.Roster
	Settings *settings.Keeper
	// Connected returns the players who have a connection to any node.
	Connected func(context.Context) ([]string, error)
	Log       *slog.Logger
}

// Registry is the bots and usernames of one store. It is safe for concurrent use.
type Registry struct {
	cfg      Config
	claims   *document.Collection[claim]
	suffixes *suffixes
	faults   *document.Collection[faultLog]
	roll     roll
	scans    chan struct{} // a place for each search of all players that is in flight
	now      func() time.Time
}

// New returns a Registry.
func New(cfg Config) *Registry {
	return &Registry{
		cfg: cfg, claims: claimKind.In(cfg.Store, cfg.Log), suffixes: newSuffixes(cfg.Store, cfg.Log),
		faults: faultKind.In(cfg.Store, cfg.Log), scans: make(chan struct{}, maxScans), now: time.Now,
	}
}

// Admit returns ErrForbidden while the host forbids bots.
func (r *Registry) Admit(ctx context.Context) error {
	if r.cfg.Settings.Now(ctx).NoBots {
		return ErrForbidden
	}
	return nil
}

// player asks the store, since the directory may not have heard of a change yet. Someone who is
// unknown or erased is the zero Player.
func (r *Registry) player(ctx context.Context, id string) (store.Player, error) {
	found, err := r.cfg.Store.Players(ctx, []string{id})
	if err != nil || found[id].Erased {
		return store.Player{}, err
	}
	return found[id], nil
}

// Upgrade makes a player a bot for good, with their name as its username. It has no owner. One who
// is a bot already stays as they are.
func (r *Registry) Upgrade(ctx context.Context, id string) error {
	if err := r.Admit(ctx); err != nil {
		return err
	}
	player, err := r.player(ctx, id)
	switch {
	case err != nil || player.IsBot():
		return err
	case player.ID == "":
		return players.ErrUnknown
	}
	belongs, err := r.cfg.Roster.Admits(ctx, id)
	if err != nil {
		return err
	}
	owned, err := r.Owned(ctx, id)
	switch {
	case err != nil:
		return err
	case belongs || len(owned) > 0:
		return ErrCannotUpgrade
	}
	player.Username = player.Name
	if err := r.claim(ctx, player); err != nil {
		return err
	}
	return r.cfg.Players.Upgrade(ctx, id, player.Username)
}

// Make adds a bot under an owner, and returns its first token.
func (r *Registry) Make(ctx context.Context, owner players.Holder, name string) (players.Grant, error) {
	name, err := names.Player(name)
	if err != nil {
		return players.Grant{}, err
	}
	bot := store.Player{ID: uuid.NewString(), Name: name, Created: r.now().Truncate(time.Millisecond), Username: name, Owner: owner.ID}
	if err := r.mayOwn(ctx, owner); err != nil {
		return players.Grant{}, err
	}
	if err := r.claim(ctx, bot); err != nil {
		return players.Grant{}, err
	}
	// They are counted after the claim, so that two at once cannot both be the last.
	if err := r.checkCount(ctx, owner.ID); err != nil {
		return players.Grant{}, errors.Join(err, r.claims.Delete(ctx, claimID(name)))
	}
	token := rand.Text()
	if err := r.cfg.Store.AddPlayer(ctx, bot, store.Token{Hash: players.TokenHash(token), Player: bot.ID, Made: bot.Created}); err != nil {
		return players.Grant{}, fmt.Errorf("adding a bot: %w", err)
	}
	return players.Grant{Player: bot, Token: token}, nil
}

func (r *Registry) mayOwn(ctx context.Context, owner players.Holder) error {
	switch {
	case owner.Token.Limited:
		return players.ErrLimited
	case owner.IsBot():
		return ErrOwnsNone
	}
	return r.Admit(ctx)
}

func (r *Registry) checkCount(ctx context.Context, owner string) error {
	standing, err := r.cfg.Roster.Of(ctx, owner)
	if err != nil {
		return err
	}
	limit := maxOwned
	if standing.Host {
		limit = maxOwnedByHost
	}
	claimed, err := r.claims.IDs(ctx, ownedTag(owner), limit+1)
	if err == nil && len(claimed) > limit {
		return words.Refuse(ErrTooMany, words.New("bot.tooMany", "you have %d bots; remove one first", words.Arg("max", limit)))
	}
	return err
}

// Owned returns a person's bots, oldest first.
func (r *Registry) Owned(ctx context.Context, owner string) ([]store.Player, error) {
	var ids []string
	for item, err := range r.claims.All(ctx, ownedTag(owner)) {
		if err != nil {
			return nil, fmt.Errorf("listing bots: %w", err)
		}
		ids = append(ids, item.Value.Bot)
	}
	if len(ids) == 0 {
		return nil, nil
	}
	found, err := r.cfg.Store.Players(ctx, ids)
	var owned []store.Player
	for _, id := range ids {
		if found[id].IsBot() {
			owned = append(owned, found[id])
		}
	}
	return owned, err
}

// OwnedBy returns a bot, or ErrNoBot unless it is the owner's.
func (r *Registry) OwnedBy(ctx context.Context, owner, id string) (store.Player, error) {
	bot, err := r.player(ctx, id)
	if err == nil && (bot.Owner == "" || bot.Owner != owner) {
		return store.Player{}, ErrNoBot
	}
	return bot, err
}

// ReplaceToken gives a bot a new token, and ends its others with their connections.
func (r *Registry) ReplaceToken(ctx context.Context, owner players.Holder, id string) (players.Grant, error) {
	if err := r.mayOwn(ctx, owner); err != nil {
		return players.Grant{}, err
	}
	if _, err := r.OwnedBy(ctx, owner.ID, id); err != nil {
		return players.Grant{}, err
	}
	grant, err := r.cfg.Players.Issue(ctx, id, players.Terms{})
	if err != nil {
		return players.Grant{}, err
	}
	return grant, r.cfg.Players.RevokeAll(ctx, id, players.TokenHash(grant.Token))
}

// Remove erases a bot, which frees its username. Its games stay, without the name.
func (r *Registry) Remove(ctx context.Context, owner players.Holder, id string) error {
	if owner.Token.Limited {
		return players.ErrLimited
	}
	if _, err := r.OwnedBy(ctx, owner.ID, id); err != nil {
		return err
	}
	return r.erase(ctx, id)
}

// RemoveAll erases all of a person's bots.
func (r *Registry) RemoveAll(ctx context.Context, owner string) error {
	owned, err := r.Owned(ctx, owner)
	for _, bot := range owned {
		err = errors.Join(err, r.erase(ctx, bot.ID))
	}
	return err
}

func (r *Registry) erase(ctx context.Context, id string) error {
	if err := r.cfg.Store.ErasePlayer(ctx, id); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return nil
}
