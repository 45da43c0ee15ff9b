package bots

import (
	"context"
	"errors"
	"time"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
	"github.com/chessroom/chessroom/internal/words"
)

// claimPatience is how long a claim holds for a bot that has not been stored yet. It lapses then, as
// a crash must have come between the two writes.
const claimPatience = time.Minute

// Refusals of a username.
var (
	ErrTaken   = words.Error("bot.nameTaken", "another bot has that name")
	ErrBadName = words.Error("bot.badName", `a bot's name cannot be "ai" or "open", or end as a person's username does, with ~ and a code`)
)

// claim holds a username for a bot, and is erased with it.
type claim struct {
	Bot   string    `json:"bot"`
	Owner string    `json:"owner,omitempty"`
	Made  time.Time `json:"made"`
}

var claimKind = document.Kind[claim]{Name: "bot", Index: func(c claim) document.Index {
	index := document.Index{Owner: c.Bot, At: c.Made}
	if c.Owner != "" {
		index.Tags = []string{ownedTag(c.Owner)}
	}
	return index
}}

func ownedTag(owner string) string { return "bots-of:" + owner }

// claimID is a hash, since no document holds a name.
func claimID(username string) string { return players.TokenHash(names.Key(username)) }

// claim takes a bot's username for it, before the bot is stored.
func (r *Registry) claim(ctx context.Context, bot store.Player) error {
	key := names.Key(bot.Username)
	if _, isPersons := suffixOf(key); isPersons || key == "ai" || key == "open" { // Lichess's routes for challenges.
		return ErrBadName
	}
	ours := claim{bot.ID, bot.Owner, r.now()}
	held, err := r.claims.Create(ctx, claimID(key), ours)
	if err != nil || held.Bot == bot.ID {
		return err
	}
	holder, err := r.player(ctx, held.Bot)
	switch {
	case err != nil:
		return err
	case names.Key(holder.Username) == key || r.now().Sub(held.Made) < claimPatience:
		return ErrTaken
	}
	_, err = r.claims.Change(ctx, claimID(key), func(c *claim, exists bool) error {
		if exists && c.Bot != held.Bot && c.Bot != bot.ID {
			return ErrTaken
		}
		*c = ours
		return nil
	})
	return err
}

// claimant returns the id of whoever has claimed a username, or "".
func (r *Registry) claimant(ctx context.Context, username string) (string, error) {
	held, err := r.claims.Get(ctx, claimID(username))
	return held.Bot, unlessAbsent(err)
}

// unlessAbsent counts a record that is missing or damaged as the zero one.
func unlessAbsent(err error) error {
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrDamaged) {
		return nil
	}
	return err
}
