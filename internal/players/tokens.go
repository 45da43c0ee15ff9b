package players

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// Terms narrow a token. With the zero Terms it lasts until it is revoked, and can do all that its
// player can.
type Terms struct {
	Ends time.Time // zero for never
	// A Limited token makes no other way in, such as a transfer code, a card or a bot, and never
	// acts as a host.
	Limited bool
}

func (t Terms) token(player, hash string) store.Token {
	return store.Token{Hash: hash, Player: player, Made: time.Now(), Ends: t.Ends, Limited: t.Limited}
}

// Holder is a player as one of their tokens proves them.
type Holder struct {
	store.Player
	Token store.Token
}

// Grant is a new token. Only its hash is stored, so this is the one time that it is seen.
type Grant struct {
	Player store.Player
	Token  string
	Terms
}

// Issue gives a player another token, which may displace their oldest. It refuses with ErrUnknown
// or ErrBlocked.
func (d *Directory) Issue(ctx context.Context, id string, terms Terms) (Grant, error) {
	return d.issue(ctx, id, terms, "")
}

// issue takes the hash of the token on whose word it acts, if any, and refuses unless that is good.
func (d *Directory) issue(ctx context.Context, id string, terms Terms, voucher string) (Grant, error) {
	player, err := d.Admit(ctx, id)
	if err != nil {
		return Grant{}, err
	}
	token := rand.Text()
	if err := d.store.AddToken(ctx, terms.token(id, hash(token)), voucher); err != nil {
		return Grant{}, ifMissing(err, ErrUnknown)
	}
	return Grant{player, token, terms}, nil
}

// Authenticate returns the holder of a token, or ErrUnknown. It returns one who is blocked too,
// with ErrBlocked.
func (d *Directory) Authenticate(ctx context.Context, token string) (Holder, error) {
	return d.holder(ctx, hash(token))
}

func (d *Directory) holder(ctx context.Context, tokenHash string) (Holder, error) {
	live, err := d.Live(ctx, tokenHash)
	if err != nil {
		return Holder{}, err
	}
	token, ok := live[tokenHash]
	if !ok {
		return Holder{}, ErrUnknown
	}
	player, err := d.Admit(ctx, token.Player)
	return Holder{player, token}, err
}

// Live returns, by hash, those of the tokens that have neither been revoked nor ended.
func (d *Directory) Live(ctx context.Context, tokenHashes ...string) (map[string]store.Token, error) {
	tokens, err := d.store.Tokens(ctx, tokenHashes)
	if err != nil {
		return nil, fmt.Errorf("reading tokens: %w", err)
	}
	now := time.Now()
	maps.DeleteFunc(tokens, func(_ string, t store.Token) bool { return !t.Ends.IsZero() && !now.Before(t.Ends) })
	return tokens, nil
}

// Revoke ends one of a player's tokens, with its transfer codes and its connections on every node.
// It is no error if the token or the player is gone already.
func (d *Directory) Revoke(ctx context.Context, id, tokenHash string) error {
	return ifMissing(d.store.RevokeToken(ctx, id, tokenHash), nil)
}

// RevokeAll is Revoke for all of a player's tokens but the one with keepHash, which may be empty.
// Every device that remembers the player forgets them too.
func (d *Directory) RevokeAll(ctx context.Context, id, keepHash string) error {
	return ifMissing(d.store.RevokeTokens(ctx, id, keepHash), nil)
}

// TokenHash is how the store, and a connection, know a token.
func TokenHash(token string) string { return hash(token) }

// hash needs no salt or stretching: a token holds 128 random bits, and a transfer code is short-lived.
func hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
