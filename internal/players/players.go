// Package players says who someone is. It issues and checks tokens, moves a player to another
// device, and turns the ids that rooms and games hold into names.
package players

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
)

// TransferTTL is how long a transfer code can be used.
const TransferTTL = 10 * time.Minute

// An error that is none of these, nor names.ErrInvalid, is the store's.
var (
	ErrUnknown          = words.Error("session.unknown", "this session is not known here")
	ErrBlocked          = words.Error("session.blocked", "the host has blocked this player")
	ErrTransferNotFound = words.Error("session.transferNotFound", "this link has been used already, or has expired")
)

// Directory is one node's view of the players. It is safe for concurrent use.
type Directory struct {
	store        store.Store
	stopWatching func()

	mu        sync.RWMutex
	cache     map[string]store.Player
	changes   uint64 // counts invalidations, so that a read that one overtook is not cached
	listeners map[*func(string)]struct{}
}

// New returns a Directory that follows changes to players until it is closed. ctx bounds only
// the call.
func New(ctx context.Context, s store.Store) (*Directory, error) {
	d := &Directory{store: s, cache: map[string]store.Player{}, listeners: map[*func(string)]struct{}{}}
	stop, err := s.WatchPlayers(ctx, func(n store.Notice) { d.changed(n.Player) })
	if err != nil {
		return nil, fmt.Errorf("watching players: %w", err)
	}
	d.stopWatching = stop
	return d, nil
}

// Close stops following the store, which it leaves open.
func (d *Directory) Close() { d.stopWatching() }

// Create adds a player, and returns the token that proves to be them.
func (d *Directory) Create(ctx context.Context, name string) (store.Player, string, error) {
	name, err := names.Player(name)
	if err != nil {
		return store.Player{}, "", err
	}
	player := store.Player{ID: uuid.NewString(), Name: name, Created: time.Now().Truncate(time.Millisecond)}
	token := rand.Text()
	if err := d.store.AddPlayer(ctx, player, hash(token)); err != nil {
		return store.Player{}, "", fmt.Errorf("adding a player: %w", err)
	}
	return player, token, nil
}

// Authenticate returns the holder of a token, or ErrUnknown or ErrBlocked. It always asks the
// store, so a block holds before its notice arrives.
func (d *Directory) Authenticate(ctx context.Context, token string) (store.Player, error) {
	id, err := d.store.TokenOwner(ctx, hash(token))
	if err != nil {
		return store.Player{}, ifMissing(err, ErrUnknown)
	}
	return d.admit(ctx, id)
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

// OfferTransfer returns a code that Transfer accepts once, within TransferTTL.
func (d *Directory) OfferTransfer(ctx context.Context, id string) (string, error) {
	code := rand.Text()
	if _, err := d.store.PutTicket(ctx, transferKey(code), id, TransferTTL); err != nil {
		return "", fmt.Errorf("storing a transfer code: %w", err)
	}
	return code, nil
}

// Transfer spends a code, and returns its player with a new token. Their other tokens stay good.
func (d *Directory) Transfer(ctx context.Context, code string) (store.Player, string, error) {
	id, err := d.store.TakeTicket(ctx, transferKey(code))
	if err != nil {
		return store.Player{}, "", ifMissing(err, ErrTransferNotFound)
	}
	player, err := d.admit(ctx, id)
	if errors.Is(err, ErrUnknown) {
		err = ErrTransferNotFound
	}
	if err != nil {
		return store.Player{}, "", err
	}
	token := rand.Text()
	if err := d.store.AddToken(ctx, id, hash(token)); err != nil {
		return store.Player{}, "", ifMissing(err, ErrTransferNotFound)
	}
	return player, token, nil
}

func (d *Directory) admit(ctx context.Context, id string) (store.Player, error) {
	found, err := d.fetch(ctx, []string{id})
	if err != nil {
		return store.Player{}, err
	}
	player, ok := found[id]
	switch {
	case !ok || player.Erased:
		return store.Player{}, ErrUnknown
	case player.Blocked:
		return store.Player{}, ErrBlocked
	}
	return player, nil
}

// TokenHash is how the store, and a connection, know a token.
func TokenHash(token string) string { return hash(token) }

// hash needs no salt or stretching: what it is given holds 128 random bits.
func hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

func transferKey(code string) string { return "transfer:" + hash(code) }

func ifMissing(err, instead error) error {
	if errors.Is(err, store.ErrNotFound) {
		return instead
	}
	return err
}
