package client

import (
	"errors"
	"net/http"
)

// Error is a refusal by the server.
type Error struct {
	Status        int // 0 on a socket
	Code, Message string
}

func (e *Error) Error() string { return e.Code + ": " + e.Message }

// Code returns the code of the refusal in err, and "" for any other error.
func Code(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return ""
}

// Player is a person, or the computer.
type Player struct{ ID, Name string }

// Session is a player with their token. The zero Session is an anonymous spectator.
type Session struct {
	Token  string
	Player Player
}

func (s Session) header() http.Header {
	if s.Token == "" {
		return http.Header{}
	}
	return http.Header{"Authorization": {"Bearer " + s.Token}}
}

// Settings describe a new room.
type Settings struct {
	Name     string       `json:"name,omitempty"`
	Color    string       `json:"color,omitempty"`
	Clock    *TimeControl `json:"clock,omitempty"`
	FEN      string       `json:"fen,omitempty"`
	Computer *Computer    `json:"computer,omitempty"`
}

// TimeControl is the time that each player gets.
type TimeControl struct {
	InitialMs   int64 `json:"initialMs"`
	IncrementMs int64 `json:"incrementMs"`
}

// Computer is the strength of a computer opponent.
type Computer struct {
	Level int `json:"level"`
}

// Lobby is a page of public rooms, and the number of people online.
type Lobby struct {
	Players int
	Rooms   []struct {
		Name, Status string
		Open         bool
	}
}

// Room is a room as of its Seq.
type Room struct {
	Name, Status string
	Seq          int64
	Spectators   int
	White, Black *Seat
	Score        map[string]float64
	Game         Game
}

// Seat is a player in a room.
type Seat struct {
	Player
	Online        bool
	ClaimableInMs *int64
}

// Game is a game, running or finished.
type Game struct {
	ID           string
	White, Black *Player
	Moves        []Move
	Legal        []string
	Clock        *Clock
	Result       *Result
}

// Move is one ply of a game.
type Move struct{ UCI string }

// UCI returns the moves played.
func (g Game) UCI() []string {
	moves := make([]string, len(g.Moves))
	for i, m := range g.Moves {
		moves[i] = m.UCI
	}
	return moves
}

// Clock holds both players' time as of sending.
type Clock struct {
	WhiteMs, BlackMs int64
	Running          string
}

// Result is how a game ended. Winner is empty in a draw.
type Result struct{ Winner, Reason string }

// Command is what a client sends on a room's socket.
type Command struct {
	Type string `json:"type"`
	ID   string `json:"id"`
	Game string `json:"game,omitempty"`
	UCI  string `json:"uci,omitempty"`
	Ply  *int   `json:"ply,omitempty"`
	Kind string `json:"kind,omitempty"`
	Text string `json:"text,omitempty"`

	Player string `json:"player,omitempty"`
	PaceMs int64  `json:"paceMs,omitempty"`
}

// MoveCommand plays uci in a game in which ply half-moves have been played.
func MoveCommand(id, uci string, ply int) Command {
	return Command{Type: "move", ID: id, UCI: uci, Ply: &ply}
}

// Message is what the server sends on a room's or a tournament's socket. Its Type says which fields are set.
type Message struct {
	Type string

	ID, Code, Message string // ok, error

	Room *Room

	Seq   int64 // move
	Ply   int
	UCI   string
	Legal []string
	Clock *Clock

	Name, Text string // chat

	Tournament *Tournament
}

// Err returns the refusal that m is, or nil.
func (m Message) Err() error {
	if m.Type != "error" {
		return nil
	}
	return &Error{Code: m.Code, Message: m.Message}
}
