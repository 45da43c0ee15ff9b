// Package arranged is what a tournament or a challenge says to package rooms, and hears back, about
// a game whose players it has chosen. It is plain data.
package arranged

import (
	"time"

	"github.com/chessroom/chessroom/chess"
)

// Game is a game to be opened with both players seated.
type Game struct {
	// ID is drawn by the caller, as a UUID, and stored before the game is asked for.
	ID           string
	White, Black Side
	Increment    time.Duration
	DaysPerMove  int // in place of the sides' times and the increment
	Variant      chess.Variant
	FEN          string // empty for the variant's own start
	Listed       bool   // in the lobby; otherwise the room's name cannot be guessed
	Terms        Terms
}

// Side is a person, or else the computer. At least one side of a game is a person.
type Side struct {
	Player string
	Level  int           // the computer's
	Time   time.Duration // zero for both sides in an untimed game
}

// Terms are the rules of an arranged game. The zero value is the strictest. Their JSON is stored,
// and package rooms exports them, so each field is a promise.
type Terms struct {
	// The offers that may be made.
	Draw     bool `json:"draw"`
	Takeback bool `json:"takeback"`
	Pause    bool `json:"pause"`
	Rematch  bool `json:"rematch"`
	// Abort lets a player call the game off, or leave it for nothing, until both have moved.
	Abort bool `json:"abort"`

	// NoShowMs is each player's time for their first move. Zero means as in any room: five minutes
	// in a timed game, a move's days in a daily one, and no limit in an untimed one.
	NoShowMs int64 `json:"noShowMs,omitempty"`
	// NoShowAborts calls the game off when that time has passed. Otherwise the player forfeits.
	NoShowAborts bool `json:"noShowAborts,omitempty"`
	// BothCanForfeit leaves no winner if the first move never comes, and nor did the other player.
	BothCanForfeit bool `json:"bothCanForfeit,omitempty"`
	// WhiteBot and BlackBot mark a side as a program that loses by itself if it holds the game up.
	WhiteBot bool `json:"whiteBot,omitempty"`
	BlackBot bool `json:"blackBot,omitempty"`

	// Tournament is the id of the one that the game belongs to.
	Tournament string `json:"tournament,omitempty"`
	// Event and Round are the PGN's tags.
	Event string `json:"event,omitempty"`
	Round string `json:"round,omitempty"`
}

// Outcome is how a game stands.
type Outcome struct {
	Stage   Stage
	Room    string       // where to go, while Running
	Winner  *chess.Color // nil if nobody has won
	EndedAt time.Time    // zero while Running
}

// Ruling ends a game at a stage or, if that is Running, lengthens its time for a first move.
type Ruling struct {
	Stage    Stage
	Winner   *chess.Color
	NoShowMs int64
}

// EndedTopic is told [Terms.Tournament] whenever a node has stored the end of such a game.
func EndedTopic(node string) string { return "ended:" + node }

// Stage says whether a game has a result, and of what kind.
type Stage string

// The stages of an arranged game.
const (
	Running   Stage = "running"
	Played    Stage = "played"    // won, or else drawn
	Forfeited Stage = "forfeited" // lost by one or both, who left or stayed away before both had moved
	CalledOff Stage = "calledOff" // aborted, closed by the host, or expired
)
