// Package players says who someone is. It issues and checks tokens, moves a player to another
// device, and turns the ids that rooms and games hold into names.
package players

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
)

// An error that is none of these, nor names.ErrInvalid, is the store's.
var (
	ErrUnknown          = words.Error("session.unknown", "this session is not known here")
	ErrBlocked          = words.Error("session.blocked", "the host has blocked this player")
	ErrLimited          = words.Error("session.limited", "a session that began with a tap on a name cannot do this")
	ErrTransferNotFound = words.Error("session.transferNotFound", "this link has been used already, or has expired")
)

// Directory is one node's view of the players. It is safe for concurrent use.
type Directory struct {
	store        store.Store
	stopWatching func()

	mu        sync.RWMutex
	cache     map[string]store.Player
	botsOf    map[string][]string // by owner: the bots that have been read, whose standing follows theirs
	changes   uint64              // counts invalidations, so that a read that one overtook is not cached
	listeners map[*func(string)]struct{}
}

// New returns a Directory that follows changes to players until it is closed. ctx bounds only
// the call.
func New(ctx context.Context, s store.Store) (*Directory, error) {
	d := &Directory{store: s, cache: map[string]store.Player{}, botsOf: map[string][]string{}, listeners: map[*func(string)]struct{}{}}
	stop, err := s.WatchPlayers(ctx, func(n store.Notice) { d.changed(n.Player) })
	if err != nil {
		return nil, fmt.Errorf("watching players: %w", err)
	}
	d.stopWatching = stop
	return d, nil
}

// Close stops following the store, which it leaves open.
func (d *Directory) Close() { d.stopWatching() }

// Add adds a player who has no token, and so no device yet. The caller draws the id, a UUID, so
// that the call can be repeated: a player who exists is left as they are.
func (d *Directory) Add(ctx context.Context, id, name string) (store.Player, error) {
	player, err := newPlayer(id, name)
	if err != nil {
		return store.Player{}, err
	}
	if err := d.store.AddPlayer(ctx, player); err != nil {
		return store.Player{}, fmt.Errorf("adding a player: %w", err)
	}
	return player, nil
}

// Create adds a player, and returns the token that proves to be them.
func (d *Directory) Create(ctx context.Context, name string) (store.Player, string, error) {
	player, err := newPlayer(uuid.NewString(), name)
	if err != nil {
		return store.Player{}, "", err
	}
	token := rand.Text()
	if err := d.store.AddPlayer(ctx, player, Terms{}.token(player.ID, hash(token))); err != nil {
		return store.Player{}, "", fmt.Errorf("adding a player: %w", err)
	}
	return player, token, nil
}

func newPlayer(id, name string) (store.Player, error) {
	name, err := names.Player(name)
	return store.Player{ID: id, Name: name, Created: time.Now().Truncate(time.Millisecond)}, err
}

// Rename changes a player's name, and returns the name as it was stored.
func (d *Directory) Rename(ctx context.Context, id, name string) (string, error) {
	name, err := names.Player(name)
	if err != nil {
		return "", err
	}
	if err := d.store.RenamePlayer(ctx, id, name); err != nil {
		return "", ifMissing(err, ErrUnknown)
	}
	d.forget(id) // The notice may be late, and the caller's next request must see the new name.
	return name, nil
}

// Admit returns a player, and with ErrBlocked one who is blocked. It always asks the store, so a
// block holds before its notice arrives.
func (d *Directory) Admit(ctx context.Context, id string) (store.Player, error) {
	found, err := d.fetch(ctx, []string{id})
	if err != nil {
		return store.Player{}, err
	}
	player, ok := found[id]
	switch {
	case !ok || player.Erased:
		return store.Player{}, ErrUnknown
	case player.Blocked:
		return player, ErrBlocked
	}
	return player, nil
}

func ifMissing(err, instead error) error {
	if errors.Is(err, store.ErrNotFound) {
		return instead
	}
	return err
}
