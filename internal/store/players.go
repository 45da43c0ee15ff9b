package store

import (
	"context"
	"time"
)

// Player is a person or a bot. Rooms and games hold only the id, so this is the one place with the name.
type Player struct {
	ID      string
	Name    string // empty once erased
	Created time.Time
	Blocked bool
	Erased  bool

	// Only a bot has a Username, and only one that a person has made has an Owner. Neither changes
	// until the bot is erased. The store does not keep usernames apart.
	Username, Owner string
}

// IsBot reports whether a program plays as this player.
func (p Player) IsBot() bool { return p.Username != "" }

// MaxTokens is how many tokens a player can hold.
const MaxTokens = 32

// Token is what the store knows of a secret that proves to be a player. Format 1 has only the
// first two fields.
type Token struct {
	Hash, Player string
	Made         time.Time
	Ends         time.Time // zero for never. The store returns a token that has ended like any other
	Limited      bool
}

// Players holds people and their tokens, of which each device has its own. A method that names a
// missing or erased player returns ErrNotFound, except that Players and EachPlayer return erased
// ones. Each change to a player, and each loss of a token, sends a PlayerChanged notice.
type Players interface {
	// AddPlayer adds a player with those of their tokens that they start with, if any.
	AddPlayer(ctx context.Context, player Player, tokens ...Token) error

	// AddToken also drops those of the player's other tokens that had ended when this one was made,
	// and then the oldest, until MaxTokens are left. Given the hash of a voucher, it returns
	// ErrNotFound unless the player still holds that token, so that none slips past a RevokeTokens.
	AddToken(ctx context.Context, token Token, voucher string) error
	// Tokens returns those of hashes that exist, by hash, in one round trip.
	Tokens(ctx context.Context, hashes []string) (map[string]Token, error)
	// RevokeToken drops a token, if the player holds it.
	RevokeToken(ctx context.Context, player, hash string) error
	// RevokeTokens drops all of a player's tokens but the one with the hash keep, which may be empty.
	RevokeTokens(ctx context.Context, player, keep string) error

	// Players returns those of ids that exist, by id, in one round trip.
	Players(ctx context.Context, ids []string) (map[string]Player, error)
	// EachPlayer visits every player, and stops at visit's first error.
	EachPlayer(ctx context.Context, visit func(Player) error) error

	RenamePlayer(ctx context.Context, id, name string) error
	BlockPlayer(ctx context.Context, id string, blocked bool) error
	// UpgradePlayer makes a player a bot. One who is a bot already keeps the username that they have.
	UpgradePlayer(ctx context.Context, id, username string) error
	// ErasePlayer removes a player's names, tokens and lines of chat for good, and the documents
	// with their [OwnerTag]. Each room that loses a line gets a Chatted notice.
	ErasePlayer(ctx context.Context, id string) error
}
