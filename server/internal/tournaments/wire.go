// Package tournaments is the API of tournaments: their routes, their socket and their downloads.
package tournaments

import (
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/tournament"
)

// CreateRequest asks for a tournament.
type CreateRequest struct {
	tournament.Settings
	// ID is a UUID that the caller has drawn, so that the request can be sent again.
	ID string `json:"id,omitempty"`
}

// List is a page of tournaments, newest first.
type List struct {
	Tournaments []tournament.Summary `json:"tournaments"`
	Next        string               `json:"next,omitempty"` // the cursor of the next page
}

// Advice helps to choose a format.
type Advice struct {
	Suggestion       pairing.Suggestion    `json:"suggestion"`
	Fit              *tournament.RoundsFit `json:"fit,omitempty"`    // of the Swiss rounds that were asked about
	RoundRobinRounds int                   `json:"roundRobinRounds"` // of a single one
}

// JoinRequest adds those whom it names, or else the caller.
type JoinRequest struct {
	Name    *string  `json:"name,omitempty"` // of someone with no device
	Names   []string `json:"names,omitempty"`
	Player  *string  `json:"player,omitempty"` // an id
	Players []string `json:"players,omitempty"`
}

// EntrantChange sets those of its fields that it has.
type EntrantChange struct {
	Absent   *bool `json:"absent,omitempty"`
	NoDevice *bool `json:"noDevice,omitempty"`
}

// PresentRequest lists by id all who are here. The other players are absent.
type PresentRequest struct {
	Players []string `json:"players"`
}

// ResultRequest gives a board's result, or the kind of a bye.
type ResultRequest struct {
	Result history.Result `json:"result"`
}

// BoardChange has one of its fields.
type BoardChange struct {
	NoShowMs     int64 `json:"noShowMs,omitempty"` // the whole time for a first move, and not what is added
	OverTheBoard bool  `json:"overTheBoard,omitempty"`
}

// RestartRequest names the game that is to be replaced, so that it can be sent again.
type RestartRequest struct {
	Game string `json:"game,omitempty"` // empty for a board that has none
}

// NewsType says what a socket's message is.
type NewsType string

// The types of message.
const (
	TypeTournament NewsType = "tournament"
	TypeDeleted    NewsType = "deleted"
	TypeCalls      NewsType = "tournaments"
)

// Calls are the running tournaments that a player is in.
type Calls struct {
	Tournaments []tournament.Call `json:"tournaments"`
}
