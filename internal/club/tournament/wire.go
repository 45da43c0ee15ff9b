package tournament

import (
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/standings"
	"github.com/chessroom/chessroom/rooms"
)

// Status is the stage that a tournament is at.
type Status string

// The stages of a tournament.
const (
	Open     Status = "open"
	Playing  Status = "playing"
	Finished Status = "finished"
)

// Summary is a tournament without its players.
type Summary struct {
	ID        string         `json:"id"`
	Name      string         `json:"name"`
	Format    pairing.Format `json:"format"`
	Status    Status         `json:"status"`
	Seq       int64          `json:"seq"` // counts stored changes
	Settings  Settings       `json:"settings"`
	Organiser rooms.Player   `json:"organiser"`

	CreatedAt  int64 `json:"createdAt"`
	StartedAt  int64 `json:"startedAt,omitempty"`
	FinishedAt int64 `json:"finishedAt,omitempty"`

	PlayerCount   int `json:"playerCount"`             // less those who have withdrawn
	Round         int `json:"round"`                   // how many have started
	PlannedRounds int `json:"plannedRounds,omitempty"` // zero for a ladder with no set end
	OpenBoards    int `json:"openBoards"`              // that lack a result

	TimeLeftMs    *int64 `json:"timeLeftMs,omitempty"`    // of a running arena
	NextRoundInMs *int64 `json:"nextRoundInMs,omitempty"` // during a pause
	// Stuck says that the round which was to start by itself could not be paired.
	Stuck bool `json:"stuck,omitempty"`
}

// View is a tournament as one caller sees it.
type View struct {
	Summary
	// Fit judges a Swiss's rounds for the players that it has now.
	Fit *RoundsFit `json:"fit,omitempty"`
	// Brief says that Players and Rounds are left empty, and that Standings has only the leaders.
	Brief bool `json:"brief,omitempty"`

	Players   []EntrantView       `json:"players"` // in start order; those who have no number yet come last
	Rounds    []RoundView         `json:"rounds"`
	TieBreaks []standings.Measure `json:"tiebreaks"` // in the order in which they apply
	Standings []Standing          `json:"standings"`
	Apart     [][]string          `json:"apart,omitempty"` // pairs of ids; only for organisers
	Away      []string            `json:"away,omitempty"`  // in a running arena, who has no page open
	You       You                 `json:"you"`
}

// RoundsFit is how a number of rounds suits a Swiss.
type RoundsFit struct {
	Verdict    pairing.Fit `json:"verdict"`
	MostRounds int         `json:"mostRounds"` // that would not be too many
}

// You is the caller's part in a tournament. It is whole even in a brief view.
type You struct {
	Organiser bool         `json:"organiser"`
	Entrant   *EntrantView `json:"entrant,omitempty"`
	Standing  *Standing    `json:"standing,omitempty"`
	Boards    []BoardView  `json:"boards"` // oldest first
}

// EntrantView is someone who has joined.
type EntrantView struct {
	rooms.Player
	Number    int  `json:"number,omitempty"`    // the start number, from their first pairing on
	Named     bool `json:"named,omitempty"`     // an organiser added them by this name, which also brings them back
	NoDevice  bool `json:"noDevice,omitempty"`  // their games are on a real set
	Absent    bool `json:"absent,omitempty"`    // not to be paired until they are back
	Withdrawn bool `json:"withdrawn,omitempty"` // their results stay
	// Bye is what they are given in place of a game in the next round.
	Bye history.Result `json:"bye,omitempty"`
}

// RoundView is a round that has started.
type RoundView struct {
	Number    int         `json:"number"`
	StartedAt int64       `json:"startedAt"`
	Boards    []BoardView `json:"boards"`
}

// BoardView is a game, or a bye.
type BoardView struct {
	Round  int             `json:"round"`
	Board  int             `json:"board"`
	White  rooms.Player    `json:"white"`
	Black  *rooms.Player   `json:"black"` // nil for a bye
	Room   string          `json:"room,omitempty"`
	Game   string          `json:"game,omitempty"`
	Result *history.Result `json:"result"`
	Why    Why             `json:"why"`

	OverTheBoard bool  `json:"overTheBoard,omitempty"`
	NoShowMs     int64 `json:"noShowMs,omitempty"` // the time for a first move, while a room is open
	Entered      bool  `json:"entered,omitempty"`  // an organiser gave the result
	Stopped      bool  `json:"stopped,omitempty"`  // its room was closed: it needs a result or a restart
	Void         bool  `json:"void,omitempty"`     // it had no result at the end, and counts for nothing

	// Only a preview has these, which a swap can cause.
	Rematch   bool `json:"rematch,omitempty"`
	KeptApart bool `json:"keptApart,omitempty"`
}

// Why is [pairing.Why] with a player's id.
type Why struct {
	Meeting pairing.Meeting   `json:"meeting"`
	Higher  string            `json:"higher"`
	Color   pairing.ColorRule `json:"color,omitempty"`
}

// Standing is a line of the standings and of the crosstable.
type Standing struct {
	Rank      int                           `json:"rank"`
	Player    rooms.Player                  `json:"player"`
	Points    float64                       `json:"points"`
	TieBreaks map[standings.Measure]float64 `json:"tiebreaks"`
	Cells     []Cell                        `json:"cells"`           // one for each round, or in an arena for each game
	Value     int                           `json:"value,omitempty"` // of their place on a ladder
	Withdrawn bool                          `json:"withdrawn,omitempty"`
	Above     *Gap                          `json:"above,omitempty"`
	Below     *Gap                          `json:"below,omitempty"`
}

// Cell is a square of the crosstable.
type Cell struct {
	Opponent string          `json:"opponent,omitempty"` // an id
	Color    *chess.Color    `json:"color,omitempty"`
	Outcome  history.Outcome `json:"outcome"`
	Points   float64         `json:"points"`
}

// Gap is the first measure in which a player differs from their neighbour in the standings.
type Gap struct {
	Neighbor rooms.Player      `json:"neighbor"`
	By       standings.Measure `json:"by,omitempty"` // empty if they share their rank
	Mine     float64           `json:"mine"`
	Theirs   float64           `json:"theirs"`
}

// RoundRequest is how an organiser wants a round to be paired.
type RoundRequest struct {
	OverTheBoard *bool `json:"overTheBoard,omitempty"` // nil for as the settings say
	// Swaps are pairs of ids who change seats, in order, once the round has been paired.
	Swaps [][]string `json:"swaps,omitempty"`
	// Digest is a preview's. The round then starts as that preview showed it, or not at all.
	Digest string `json:"digest,omitempty"`
}

// Preview is a round as it would start now.
type Preview struct {
	Number int         `json:"number"`
	Boards []BoardView `json:"boards"`
	Digest string      `json:"digest"`
}

// Call tells a player where they are wanted in a tournament that is being played.
type Call struct {
	ID     string         `json:"id"`
	Name   string         `json:"name"`
	Format pairing.Format `json:"format"`
	Board  *BoardView     `json:"board,omitempty"`  // their latest in the present round
	Absent bool           `json:"absent,omitempty"` // they will get no further game until they are back
}
