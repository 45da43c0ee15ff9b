package store

import (
	"context"
	"time"
)

// Player is a person. Rooms and games hold only the id, so this is the one place with the name.
type Player struct {
	ID      string
	Name    string // empty once erased
	Created time.Time
	Blocked bool
	Erased  bool
}

// Players holds people and the hashes of their tokens, of which each device has its own. A
// method that names a missing or erased player returns ErrNotFound, except that Players and
// EachPlayer return erased ones. Each change to a player sends a PlayerChanged notice.
type Players interface {
	AddPlayer(ctx context.Context, player Player, tokenHash string) error
	AddToken(ctx context.Context, player, tokenHash string) error
	// TokenOwner returns the id of the player who holds a token, or ErrNotFound.
	TokenOwner(ctx context.Context, tokenHash string) (string, error)

	// Players returns those of ids that exist, by id, in one round trip.
	Players(ctx context.Context, ids []string) (map[string]Player, error)
	// EachPlayer visits every player, and stops at visit's first error.
	EachPlayer(ctx context.Context, visit func(Player) error) error

	RenamePlayer(ctx context.Context, id, name string) error
	BlockPlayer(ctx context.Context, id string, blocked bool) error
	// ErasePlayer removes a player's name, tokens and lines of chat for good, and the documents
	// with their [OwnerTag]. Each room that loses a line gets a Chatted notice.
	ErasePlayer(ctx context.Context, id string) error
}
