package challenge

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/club/bots"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
	"github.com/chessroom/chessroom/internal/words"
)

// The limits against pestering.
const (
	maxSent     = 20 // open, from one player
	maxReceived = 50 // open, to one player
	// maxUnwanted is how many of one player's challenges a person has to see and not accept, within keptFor.
	maxUnwanted = 5
)

// Create challenges a player whom the asker may look up.
func (d *Desk) Create(ctx context.Context, from bots.Asker, to string, o Options) (Challenge, error) {
	if to == from.ID {
		return Challenge{}, words.Refuse(ErrRefused, words.New("challenge.self", "you cannot challenge yourself"))
	}
	challenger, err := d.cfg.Bots.FindID(ctx, from, from.ID)
	if err != nil {
		return Challenge{}, err
	}
	opponent, err := d.cfg.Bots.FindID(ctx, from, to)
	if err != nil {
		return Challenge{}, err
	}
	c, err := draft(challenger, opponent, o, d.now())
	if err == nil {
		err = d.cfg.Arranger.Check(c.game())
	}
	if err == nil {
		err = d.mayAsk(ctx, from.ID, opponent, o.Days != 0)
	}
	if err != nil {
		return Challenge{}, err
	}
	return d.records.Create(ctx, c.ID, c)
}

func draft(from, to store.Player, o Options, now time.Time) (Challenge, error) {
	c := Challenge{
		ID: uuid.NewString(), From: from.ID, To: to.ID, Options: o, WithBot: from.IsBot() || to.IsBot(),
		Status: Open, Created: now, Expires: now.Add(liveWait),
	}
	if o.Days != 0 {
		c.Expires = now.Add(dailyWait)
	}
	if longest := int64(math.MaxInt64 / time.Millisecond); max(o.InitialMs, o.IncrementMs) > longest || min(o.InitialMs, o.IncrementMs) < 0 {
		return c, words.Refuse(ErrBadRequest, words.New("challenge.badClock", "that is no time for a clock"))
	}
	switch o.Color {
	case "white":
		c.White = c.From
	case "black":
		c.White = c.To
	case "random", "":
		c.Color, c.White = "random", []string{c.From, c.To}[rand.N(2)]
	default:
		return c, words.Refuse(ErrBadRequest, words.New("challenge.badColor", "color must be white, black or random"))
	}
	return c, nil
}

func (d *Desk) mayAsk(ctx context.Context, from string, to store.Player, daily bool) error {
	switch takes, err := d.Takes(ctx, to.ID); {
	case err != nil:
		return err
	case !takes:
		return words.Refuse(ErrRefused, words.New("challenge.turnedOff", "that player has turned off challenges"))
	case d.cfg.Unlimited:
		return nil
	}
	mine, err := d.recent(ctx, from)
	if err != nil {
		return err
	}
	theirs, err := d.recent(ctx, to.ID)
	switch {
	case err != nil:
		return err
	case count(mine, func(c Challenge) bool { return c.From == from && c.Status == Open }) >= maxSent:
		return words.Refuse(ErrTooMany, words.New("challenge.tooManySent", "you have %d challenges open; withdraw one first", words.Arg("max", maxSent)))
	case count(theirs, func(c Challenge) bool { return c.To == to.ID && c.Status == Open }) >= maxReceived:
		return words.Refuse(ErrTooMany, words.New("challenge.tooManyReceived", "that player has too many challenges to answer"))
	case !to.IsBot() && count(mine, func(c Challenge) bool { return c.To == to.ID && c.Status != Accepted }) >= maxUnwanted:
		return words.Refuse(ErrTooMany, words.New("challenge.pestering", "you have asked that player several times; wait ten minutes"))
	}
	return d.cfg.Arranger.MayStart(ctx, from, daily)
}

func count(all []Challenge, matches func(Challenge) bool) (n int) {
	for _, c := range all {
		if matches(c) {
			n++
		}
	}
	return n
}

// refuser is stored under the id of a player who has turned challenges off.
type refuser struct {
	Player string `json:"player"`
}

var refuserKind = document.Kind[refuser]{Name: "no-challenges", Index: func(r refuser) document.Index {
	return document.Index{Owner: r.Player}
}}

// Takes reports whether a player can be challenged, as everyone can at first.
func (d *Desk) Takes(ctx context.Context, player string) (bool, error) {
	_, err := d.refusers.Get(ctx, player)
	if isAbsent(err) {
		return errors.Is(err, store.ErrNotFound), nil
	}
	return false, err
}

// SetTakes turns a player's challenges on or off. Turning them off declines those that wait.
func (d *Desk) SetTakes(ctx context.Context, player string, takes bool) error {
	if takes {
		return d.refusers.Delete(ctx, player)
	}
	if _, err := d.refusers.Create(ctx, player, refuser{player}); err != nil && !isAbsent(err) {
		return err
	}
	open, err := d.List(ctx, player)
	for _, c := range open {
		if c.To == player {
			if _, failed := d.Decline(ctx, player, c.ID, Generic); !errors.Is(failed, ErrSettled) {
				err = errors.Join(err, failed)
			}
		}
	}
	return err
}
