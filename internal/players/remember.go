package players

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
)

// A key lets a device start sessions for a player whom it remembers, and is no session itself. It is
// stored as a token, so that it is bounded and revoked with them, under a hash that no token can have.
func keyHash(key string) string { return "key:" + hash(key) }

// Remembered is a player and a device's key to them.
type Remembered struct {
	Holder
	Key string
}

// Remember makes a key to the holder of a token. One who is blocked gets it too, for the day that
// they are let back.
func (d *Directory) Remember(ctx context.Context, by Holder) (Remembered, error) {
	if by.Token.Limited {
		return Remembered{}, ErrLimited
	}
	key := rand.Text()
	token := Terms{}.token(by.ID, keyHash(key))
	if err := d.store.AddToken(ctx, token, by.Token.Hash); err != nil {
		return Remembered{}, ifMissing(err, ErrUnknown)
	}
	return Remembered{Holder{by.Player, token}, key}, nil
}

// Recall returns the players of those keys that are still good, in order, and each player once.
func (d *Directory) Recall(ctx context.Context, keys []string) (people []Remembered, err error) {
	for _, key := range keys {
		holder, err := d.holder(ctx, keyHash(key))
		switch {
		case errors.Is(err, ErrUnknown):
		case err != nil && !errors.Is(err, ErrBlocked):
			return nil, err
		case !slices.ContainsFunc(people, func(r Remembered) bool { return r.ID == holder.ID }):
			people = append(people, Remembered{holder, key})
		}
	}
	return people, nil
}

// Resume gives a remembered player a new token.
func (d *Directory) Resume(ctx context.Context, r Remembered) (Grant, error) {
	return d.issue(ctx, r.ID, Terms{}, r.Token.Hash)
}
