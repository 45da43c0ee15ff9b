package rooms

import (
	"github.com/chessroom/chessroom/internal/chat"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// What players ask for. The referee declares these types, and describes their fields.

// Options describe a new room. The zero value is a public, untimed room with a generated name.
type Options = referee.Options

// TimeControl is a Fischer clock, or else a number of days for each move.
type TimeControl = referee.TimeControl

// Odds is the piece that a player starts without.
type Odds = referee.Odds

// The odds that can be given. By custom the rook and the knight are those of the queen's side.
const (
	QueenOdds  = referee.QueenOdds
	RookOdds   = referee.RookOdds
	KnightOdds = referee.KnightOdds
)

// SideNames are what the two who share a device are called. An empty one is the creator's own name.
type SideNames = referee.SideNames

// Strength is how well the computer plays: a level, or else an exact depth in plies.
type Strength = referee.Strength

// Contestants are the two sides of an exhibition.
type Contestants = referee.Contestants

// Command is something that a player asks of a room.
type Command = referee.Command

// Phrase is the key of a preset line of chat, such as "goodLuck".
type Phrase = chat.Phrase

// CommandType says what a Command asks for.
type CommandType = referee.CommandType

// The types of command.
const (
	Sit     = referee.Sit
	Play    = referee.Play
	Resign  = referee.Resign
	Abort   = referee.Abort
	Leave   = referee.Leave
	Propose = referee.Propose
	Accept  = referee.Accept
	Decline = referee.Decline
	Claim   = referee.Claim
	Say     = referee.Say
	Direct  = referee.Direct
	Request = referee.Request
)

// Kind says what is offered, claimed or directed.
type Kind = referee.Kind

// The kinds of offer, claim and direction.
const (
	Draw     = referee.Draw
	Takeback = referee.Takeback
	Rematch  = referee.Rematch
	Pause    = referee.Pause
	Resume   = referee.Resume
	Win      = referee.Win
	Step     = referee.Step
	Pace     = referee.Pace
	Restart  = referee.Restart
	End      = referee.End
)

// The kinds of a request for a seat: a newcomer's two, and a player's two answers.
const (
	Ask      = referee.Ask
	Withdraw = referee.Withdraw
	Admit    = referee.Admit
	Refuse   = referee.Refuse
)
