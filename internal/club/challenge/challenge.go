// Package challenge lets one player ask another for a game.
//
// A challenge is one document, and its id becomes its game's. Accepting it is one write, which also
// makes it due: whichever node comes to it then opens the game, exactly once.
package challenge

import (
	"errors"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/store/document"
	"github.com/chessroom/chessroom/internal/words"
)

const (
	// How long a challenge waits for its answer.
	liveWait  = 5 * time.Minute
	dailyWait = 3 * 24 * time.Hour
	// keptFor is how long a challenge is remembered once it is settled.
	keptFor = 10 * time.Minute
	// openingTime is how long other nodes leave the game to the one that stored the acceptance.
	openingTime = 2 * time.Second
)

// The refusals. Those with no sentence of their own come with a cause.
var (
	ErrNotFound   = words.Error("challenge.notFound", "you have no such challenge")
	ErrSettled    = words.Error("challenge.settled", "that challenge has been answered, withdrawn or has expired")
	ErrBadRequest = errors.New("bad challenge")
	ErrRefused    = errors.New("challenge refused")
	ErrTooMany    = errors.New("too many challenges")
)

// Status is the stage that a challenge is at. It leaves Open once, for good.
type Status string

// The stages.
const (
	Open     Status = "open"
	Accepted Status = "accepted"
	Declined Status = "declined"
	Canceled Status = "canceled"
	Expired  Status = "expired"
)

// Options describe the game. The zero value is an untimed one of standard chess.
type Options struct {
	Color       string        `json:"color,omitempty"` // the challenger's: white, black or random
	InitialMs   int64         `json:"initialMs,omitempty"`
	IncrementMs int64         `json:"incrementMs,omitempty"`
	Days        int           `json:"days,omitempty"` // for each move, in place of a clock
	Variant     chess.Variant `json:"variant,omitempty"`
	FEN         string        `json:"fen,omitempty"`
}

// Challenge is stored as it is.
type Challenge struct {
	ID   string `json:"id"`
	From string `json:"from"`
	To   string `json:"to"`
	Options
	White   string    `json:"white"`             // From or To
	WithBot bool      `json:"withBot,omitempty"` // on either side
	Status  Status    `json:"status"`
	Reason  Reason    `json:"reason,omitempty"` // if Declined
	Room    string    `json:"room,omitempty"`
	Opened  bool      `json:"opened,omitempty"` // the game exists, or has ended
	Created time.Time `json:"created"`
	Expires time.Time `json:"expires"`
	Settled time.Time `json:"settled,omitzero"`
}

var challengeKind = document.Kind[Challenge]{Name: "challenge", Index: func(c Challenge) document.Index {
	return document.Index{Tags: []string{partyTag(c.From), partyTag(c.To)}, At: c.Created, Due: c.due()}
}}

// partyTag is apart from the player's own topic, so that their games wake nobody who follows this.
func partyTag(player string) string { return "challenges:" + player }

func (c *Challenge) due() time.Time {
	switch {
	case c.Status == Open:
		return c.Expires
	case c.awaitsGame():
		return c.Settled.Add(openingTime)
	default:
		return c.Settled.Add(keptFor)
	}
}

func (c *Challenge) awaitsGame() bool { return c.Status == Accepted && !c.Opened }

// expire settles a challenge whose time is up, whether or not a node has stored that yet.
func (c *Challenge) expire(now time.Time) {
	if c.Status == Open && !now.Before(c.Expires) {
		c.Status, c.Settled = Expired, c.Expires
	}
}

// settle changes nothing the second time.
func (c *Challenge) settle(status Status, reason Reason, now time.Time) error {
	switch c.expire(now); c.Status {
	case status:
	case Open:
		c.Status, c.Reason, c.Settled = status, reason, now
	default:
		return ErrSettled
	}
	return nil
}

// Other returns the party who is not player.
func (c *Challenge) Other(player string) string {
	if player == c.From {
		return c.To
	}
	return c.From
}

func (c *Challenge) game() arranged.Game {
	initial := time.Duration(c.InitialMs) * time.Millisecond
	return arranged.Game{
		ID:    c.ID,
		White: arranged.Side{Player: c.White, Time: initial}, Black: arranged.Side{Player: c.Other(c.White), Time: initial},
		Increment: time.Duration(c.IncrementMs) * time.Millisecond, DaysPerMove: c.Days, Variant: c.Variant, FEN: c.FEN,
		// A bot is never asked for a pause or a rematch, since lichess's API has neither.
		Terms: arranged.Terms{Draw: true, Takeback: true, Pause: !c.WithBot, Rematch: !c.WithBot, Abort: true, NoShowAborts: true},
	}
}
