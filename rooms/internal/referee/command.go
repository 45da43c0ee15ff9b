package referee

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/chat"
	"github.com/chessroom/chessroom/internal/words"
)

// Command is something that a player asks of a room.
type Command struct {
	Type CommandType `json:"type"`
	// ID is a random string of up to 64 bytes. A stored command that is sent again changes nothing.
	ID string `json:"id"`
	// Game, if set, must be the id of the room's current game.
	Game string `json:"game,omitempty"`

	UCI string `json:"uci,omitempty"`
	SAN string `json:"san,omitempty"` // as typed; used when UCI is empty
	Ply *int   `json:"ply,omitempty"` // how many plies the mover has seen played

	Kind   Kind   `json:"kind,omitempty"`
	Text   string `json:"text,omitempty"`
	PaceMs int64  `json:"paceMs,omitempty"`
	Player string `json:"player,omitempty"` // whose request for a seat is answered
	// Color is who resigns, in a game on one device. It defaults to the side to move.
	Color *chess.Color `json:"color,omitempty"`

	// Phrase is said in place of Text, if it is set.
	Phrase chat.Phrase `json:"phrase,omitempty"`

	// Lag is the round trip to the sender, as the caller itself measured it. Up to half a second
	// of it is given back to a mover's clock.
	Lag time.Duration `json:"-"`
}

// CommandType says what a Command asks for.
type CommandType string

// The types of command.
const (
	Sit     CommandType = "sit"
	Play    CommandType = "move"
	Resign  CommandType = "resign"
	Abort   CommandType = "abort"
	Leave   CommandType = "leave"
	Propose CommandType = "offer"
	Accept  CommandType = "accept"
	Decline CommandType = "decline"
	Claim   CommandType = "claim"
	Say     CommandType = "chat"
	Direct  CommandType = "direct"
	Request CommandType = "seat"
)

// Kind says what is offered, claimed or directed.
type Kind string

// The kinds of offer, claim and direction.
const (
	Draw     Kind = "draw"
	Takeback Kind = "takeback"
	Rematch  Kind = "rematch"
	Pause    Kind = "pause"
	Resume   Kind = "resume"
	Win      Kind = "win"
	Step     Kind = "step"
	Pace     Kind = "pace"
	Restart  Kind = "restart"
	End      Kind = "end"
)

// The kinds of a request for a seat: a newcomer's two, and a player's two answers.
const (
	Ask      Kind = "ask"
	Withdraw Kind = "withdraw"
	Admit    Kind = "admit"
	Refuse   Kind = "refuse"
)

var offerKinds = []Kind{Draw, Takeback, Rematch, Pause, Resume}

// kindsOf lists the kinds that each type of command takes.
var kindsOf = map[CommandType][]Kind{
	Sit: nil, Play: nil, Resign: nil, Abort: nil, Leave: nil, Say: nil,
	Propose: offerKinds, Accept: offerKinds, Decline: offerKinds, Request: {Ask, Withdraw, Admit, Refuse},
	Claim:  {Win, Draw},
	Direct: {Pause, Resume, Step, Pace, Restart, End},
}

// Validate checks a command's form, which needs no room.
func Validate(c *Command) error {
	kinds, known := kindsOf[c.Type]
	switch {
	case !known:
		return words.Refuse(ErrBadRequest, words.New("room.unknownCommand", "unknown type of command %.40q",
			words.Arg("type", string(c.Type))))
	case c.ID == "" || len(c.ID) > maxCommandID:
		return words.Refuse(ErrBadRequest, words.New("room.badCommandId", "a command needs an id of 1 to %d bytes",
			words.Arg("max", maxCommandID)))
	case kinds != nil && !slices.Contains(kinds, c.Kind):
		return words.Refuse(ErrBadRequest, words.New("room.badKind", "the kind of %s must be one of %v",
			words.Arg("type", string(c.Type)), words.Arg("kinds", fmt.Sprint(kinds))))
	case c.Type == Play && c.UCI == "" && c.SAN == "":
		return words.Refuse(ErrBadRequest, words.New("room.moveMissing", "a move needs uci or san"))
	case c.Type == Play && c.Ply == nil:
		return words.Refuse(ErrBadRequest, words.New("room.plyMissing", "a move needs ply, the number of half-moves played so far"))
	}
	return checkPace(c.PaceMs)
}

// A Receipt stands for one player's command id. It is a hash so that a room's memory of commands
// is small, whatever ids clients choose.
type Receipt uint64

// NoReceipt marks a change that no command asked for.
const NoReceipt Receipt = 0

// ReceiptFor returns the receipt of a player's command.
func ReceiptFor(player, commandID string) Receipt {
	var buffer [2 * maxCommandID]byte
	sum := sha256.Sum256(append(append(append(buffer[:0], player...), 0), commandID...))
	return Receipt(binary.BigEndian.Uint64(sum[:]) | 1)
}
