package challenges

import (
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/challenge"
	"github.com/chessroom/chessroom/rooms"
)

// ChallengeRequest asks a player, by id, for a game.
type ChallengeRequest struct {
	Player  string             `json:"player"`
	Color   string             `json:"color,omitempty"` // the caller's: white, black or random
	Clock   *rooms.TimeControl `json:"clock,omitempty"`
	Variant chess.Variant      `json:"variant,omitempty"`
	FEN     string             `json:"fen,omitempty"`
}

// Challenge is one as its two parties see it.
type Challenge struct {
	ID          string             `json:"id"` // and its game's
	From        rooms.Player       `json:"from"`
	To          rooms.Player       `json:"to"`
	Color       string             `json:"color"`
	TimeControl *rooms.TimeControl `json:"timeControl"`
	Variant     chess.Variant      `json:"variant"`
	FEN         string             `json:"fen,omitempty"`
	Status      challenge.Status   `json:"status"`
	Reason      challenge.Reason   `json:"reason,omitempty"` // if declined
	Room        string             `json:"room,omitempty"`   // once the game exists
}

// Challenges are a player's, in and out, oldest first.
type Challenges struct {
	Challenges []Challenge `json:"challenges"`
}

// Opponents are the players that a search has found.
type Opponents struct {
	Opponents []Opponent `json:"opponents"`
}

// Opponent is someone whom the caller may challenge.
type Opponent struct {
	rooms.Player
	Online bool `json:"online"`
}

// ChallengeSetting says whether a player can be challenged.
type ChallengeSetting struct {
	Allowed *bool `json:"allowed"`
}

// NewsType says what a message is about.
type NewsType string

// TypeChallenges replaces all that a page knows of its player's challenges.
const TypeChallenges NewsType = "challenges"

type news struct {
	Type NewsType `json:"type"`
	Challenges
}
