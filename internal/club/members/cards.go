package members

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/typed"
	"github.com/chessroom/chessroom/internal/words"
)

// cardLength gives 53 bits. A right card is never refused for others' mistakes, so nothing but its
// length stops a guesser: docs/limits.md has the sum.
const cardLength = 12

// ErrCardNotFound refuses a card that is mistyped, or has been replaced.
var ErrCardNotFound = words.Error("member.cardNotFound", "that card is not known here")

// Card is a new card. Only its hash is stored, so this is the one time that it is seen.
type Card struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Card string `json:"card"`
}

func cardHash(card string) string { return players.TokenHash(typed.Normal(card)) }

// SignIn gives the holder of a card a token.
func (r *Roster) SignIn(ctx context.Context, card string, terms players.Terms) (players.Grant, error) {
	hash := cardHash(card)
	holders, err := r.tagged(ctx, cardTag(hash))
	if err != nil {
		return players.Grant{}, err
	}
	if len(holders) == 0 {
		return players.Grant{}, ErrCardNotFound
	}
	grant, err := r.players.Issue(ctx, holders[0].ID, terms)
	if err != nil {
		return players.Grant{}, err
	}
	// The card is read last, so that whichever comes first, this or its replacement, no token is left.
	current, err := r.records.Get(ctx, grant.Player.ID)
	if err == nil && current.Card != hash {
		err = ErrCardNotFound
	}
	if err != nil {
		return players.Grant{}, errors.Join(ifMissing(err, ErrCardNotFound), r.revoke(ctx, grant))
	}
	return grant, nil
}

func (r *Roster) revoke(ctx context.Context, grant players.Grant) error {
	return r.players.Revoke(ctx, grant.Player.ID, players.TokenHash(grant.Token))
}

// ReplaceCard gives a member or a host a new card, and ends the old one and all their sessions but
// the one with keepToken's hash: a host who replaces their own card has yet to print it.
func (r *Roster) ReplaceCard(ctx context.Context, id, keepToken string) (Card, error) {
	player, err := r.player(ctx, id)
	if err != nil {
		return Card{}, err
	}
	card := typed.NewCode(cardLength)
	if err := r.edit(ctx, id, func(rec *record) { rec.Card = cardHash(card) }); err != nil {
		return Card{}, ifMissing(err, ErrNotFound)
	}
	if err := r.players.RevokeAll(ctx, id, keepToken); err != nil {
		return Card{}, fmt.Errorf("ending a member's sessions: %w", err)
	}
	return Card{id, player.Name, card}, nil
}

// ReplaceCards is ReplaceCard for many. It replaces none if one of ids is neither a member's nor a
// host's, or comes twice.
func (r *Roster) ReplaceCards(ctx context.Context, ids []string, keepToken string) (cards []Card, err error) {
	err = r.inTurn(ctx, func(ctx context.Context) error {
		people, err := r.All(ctx)
		if err != nil {
			return err
		}
		if people = slices.DeleteFunc(people, func(p Person) bool { return !slices.Contains(ids, p.ID) }); len(people) != len(ids) {
			return ErrNotFound
		}
		cards = make([]Card, len(ids))
		return together(ctx, ids, func(ctx context.Context, i int, id string) (err error) {
			cards[i], err = r.ReplaceCard(ctx, id, keepToken)
			return err
		})
	})
	return cards, err
}

// writesAtOnce lets a store commit many members' writes together.
const writesAtOnce = 32

func together[T any](ctx context.Context, items []T, do func(context.Context, int, T) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(writesAtOnce)
	for i, item := range items {
		group.Go(func() error { return do(ctx, i, item) })
	}
	return group.Wait()
}
