package wall

import (
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/onlooker"
	"github.com/chessroom/chessroom/rooms"
)

// NewsType says what a wall's message is.
type NewsType string

// TypeWall is the type of [News].
const TypeWall NewsType = "wall"

// News is what has changed on a wall. A socket's first has all of it.
type News struct {
	Now   int64  `json:"now"`             // by the clock that every readAt is from
	Panel *Panel `json:"panel,omitempty"` // replaces the last
	// Order has the ids of all the boards, and is absent if they are the same. No other board stays.
	Order  *[]string `json:"order,omitempty"`
	Boards []Board   `json:"boards"` // that are new or have changed
}

// Panel is all of a wall but its boards.
type Panel struct {
	Tournament *tournament.Summary `json:"tournament,omitempty"` // nil on the club's wall
	ReadAt     int64               `json:"readAt,omitempty"`     // when its time left was read
	Joined     []rooms.Player      `json:"joined,omitempty"`     // before the first round
	Standings  []Place             `json:"standings,omitempty"`
	Byes       []rooms.Player      `json:"byes,omitempty"`    // who sit out this round
	Results    []Board             `json:"results,omitempty"` // the latest first, with no diagram
	Unshown    int                 `json:"unshown,omitempty"` // games past the limit
}

// Place is a line of the standings.
type Place struct {
	Rank   int          `json:"rank"`
	Player rooms.Player `json:"player"`
	Points float64      `json:"points"`
}

// Board is a game on a screen or on a real set.
type Board struct {
	ID     string         `json:"id"`
	Number int            `json:"number,omitempty"` // in its round; an arena and the club have none
	White  rooms.Player   `json:"white"`
	Black  rooms.Player   `json:"black"`
	Result history.Result `json:"result,omitempty"`

	OverTheBoard bool     `json:"overTheBoard,omitempty"`
	Diagram      *Diagram `json:"diagram,omitempty"` // nil if no position is known
}

// Diagram is a position with its clocks.
type Diagram struct {
	FEN      string       `json:"fen"`
	LastMove string       `json:"lastMove,omitempty"` // in UCI
	Clock    *rooms.Clock `json:"clock,omitempty"`
	ReadAt   int64        `json:"readAt,omitempty"` // when a running clock was read
}

func diagramOf(game *onlooker.Game) *Diagram {
	return &Diagram{FEN: game.FEN, LastMove: game.LastMove, Clock: (*rooms.Clock)(game.Clock), ReadAt: game.ReadAt}
}
