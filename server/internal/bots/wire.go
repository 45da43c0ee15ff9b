package bots

import (
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/rooms"
)

// OnlineBots are those that can be challenged now.
type OnlineBots struct {
	Bots []rooms.Player `json:"bots"`
}

// BotRequest makes a bot.
type BotRequest struct {
	Name string `json:"name"`
}

// BotToken is the one time that a token is seen.
type BotToken struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Token string `json:"token"`
}

// OwnBots are the caller's, oldest first.
type OwnBots struct {
	Bots []OwnBot `json:"bots"`
}

// OwnBot is a bot as its owner sees it.
type OwnBot struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Online  bool   `json:"online"`
	Blocked bool   `json:"blocked,omitempty"`
}

// Mishaps are a bot's latest, newest first.
type Mishaps struct {
	Mishaps []Mishap `json:"mishaps"`
}

// MishapKind says what went wrong.
type MishapKind string

// The kinds of mishap. The first two are refused moves, and the rest are lost games.
const (
	IllegalMove  MishapKind = "illegalMove"
	OutOfTurn    MishapKind = "outOfTurn"
	NeverMoved   MishapKind = "neverMoved"
	Disconnected MishapKind = "disconnected"
	TooSlow      MishapKind = "tooSlow"
)

// Mishap is something that a bot's owner will want to mend.
type Mishap struct {
	Kind  MishapKind  `json:"kind"`
	At    int64       `json:"at"`
	Game  string      `json:"game"`
	FEN   string      `json:"fen"`
	Color chess.Color `json:"color"`          // the bot's
	Move  string      `json:"move,omitempty"` // as it was sent
	Lost  bool        `json:"lost"`           // the game, in that position
}
