package tournament

import "github.com/chessroom/chessroom/internal/club/pairing"

// Settings are an organiser's choices.
type Settings struct {
	Name   string         `json:"name"`
	Format pairing.Format `json:"format"`
	Clock  *Clock         `json:"clock,omitempty"` // nil for untimed games
	Rated  bool           `json:"rated,omitempty"`

	Rounds     int   `json:"rounds,omitempty"`     // of a Swiss, or of a ladder that has a set end
	Double     bool  `json:"double,omitempty"`     // of a round robin
	DurationMs int64 `json:"durationMs,omitempty"` // of an arena
	Streaks    bool  `json:"streaks,omitempty"`    // of an arena

	NoShowMs     int64 `json:"noShowMs,omitempty"` // the time for a first move
	OverTheBoard bool  `json:"overTheBoard,omitempty"`
	// PauseMs is how long after a round's last result the next starts by itself. Zero is by hand.
	PauseMs int64 `json:"pauseMs,omitempty"`
	// ComputerLevel has the computer fill an odd seat. Zero gives a bye instead.
	ComputerLevel int `json:"computerLevel,omitempty"`

	Listed bool `json:"listed,omitempty"` // for anyone to find, with its games in the lobby
	Closed bool `json:"closed,omitempty"` // only an organiser can add players
}

// Clock is each player's time in each game.
type Clock struct {
	InitialMs   int64 `json:"initialMs"`
	IncrementMs int64 `json:"incrementMs"`
}
