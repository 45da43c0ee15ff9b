// Package onlooker is what package rooms shows to someone who watches many games from across a hall.
// It is plain data, kept out of rooms because all that rooms exports is a promise.
package onlooker

import (
	"context"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/arranged"
)

// Gallery follows the games in many rooms without visiting them, so nobody there counts it. It is
// for one goroutine.
type Gallery interface {
	// Look returns the games that have started in the rooms with these keys, and lets go of all
	// other rooms. A room that cannot be read just now is as it was last seen, and the first such
	// error is returned too.
	Look(ctx context.Context, keys []string) (map[string]*Game, error)
	// Close lets go of every room.
	Close()
}

// Game is a game at one moment. It does not say where it is played, and is never changed.
type Game struct {
	ID           string
	White, Black Player
	StartedAt    time.Time
	Outcome      arranged.Outcome
	FEN          string
	LastMove     string // in UCI
	Clock        *Clock // nil if untimed
	ReadAt       int64  // when a running clock was read, in Unix milliseconds
}

// Player has the fields of a room's, and its JSON.
type Player struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Computer bool   `json:"computer,omitempty"`
	Former   bool   `json:"former,omitempty"`
	Level    int    `json:"level,omitempty"`
	Depth    int    `json:"depth,omitempty"`
	Bot      bool   `json:"bot,omitempty"`
}

// Clock converts to a room's.
type Clock struct {
	WhiteMs, BlackMs int64
	Running          *chess.Color
	HeldMs           int64
}
