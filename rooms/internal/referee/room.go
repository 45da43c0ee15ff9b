package referee

import "github.com/chessroom/chessroom/chess"

// Status is the stage that a game, and so its room, is at.
type Status string

// The stages of a game.
const (
	Waiting  Status = "waiting"
	Playing  Status = "playing"
	Finished Status = "finished"
)

// Room is a room as everyone in it sees it.
type Room struct {
	Name       string `json:"name"`
	Private    bool   `json:"private"`
	Seq        int64  `json:"seq"` // counts stored changes
	Spectators int    `json:"spectators"`
	Status     Status `json:"status"`

	// Damaged marks, for the host, a room whose log cannot be read. Only its name is known.
	Damaged bool `json:"-"`

	White  *Seat              `json:"white"` // nil if free
	Black  *Seat              `json:"black"`
	Offers []Offer            `json:"offers"`
	Paused bool               `json:"paused"`
	Score  map[string]float64 `json:"score"` // by player id
	Game   Game               `json:"game"`

	// Consent is set while a newcomer must ask for a seat.
	Consent *Consent `json:"consent,omitempty"`

	CustomStart bool `json:"customStart"`
	// FirstMoveInMs is how long the side to move has for its first move, if that is limited.
	FirstMoveInMs *int64      `json:"firstMoveInMs,omitempty"`
	Exhibition    *Exhibition `json:"exhibition,omitempty"`
	Terms         *Terms      `json:"terms,omitempty"` // nil unless the game was arranged

	// Seeking is set while the host waits for any opponent, here or in another room.
	Seeking bool `json:"seeking,omitempty"`
	// MovedTo names the room in which the host has been given a game instead.
	MovedTo string `json:"movedTo,omitempty"`
}

// Player is a person, or the computer at some strength.
type Player struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Computer bool   `json:"computer,omitempty"` // Name is made up from Strength
	Former   bool   `json:"former,omitempty"`   // erased; Name is a stand-in
	Strength
	Bot bool `json:"bot,omitempty"` // someone's own program plays
}

// Seat is a player in a room.
type Seat struct {
	Player
	Online bool `json:"online"`
	// Expected marks a player who has not been in the room yet.
	Expected bool `json:"expected,omitempty"`
	// Removed marks a player whom the host has blocked or erased during the game.
	Removed bool `json:"removed,omitempty"`
	// ClaimableInMs is set while the player is away from a running game: at zero, the opponent
	// may claim it.
	ClaimableInMs *int64 `json:"claimableInMs,omitempty"`
	// ReplaceableInMs is set while the player is away from a finished game: at zero, a newcomer
	// may take the seat.
	ReplaceableInMs *int64 `json:"replaceableInMs,omitempty"`
	// HeldMs is how long those two waits will stand still first, as [Clock.HeldMs] is for a clock.
	HeldMs int64 `json:"heldMs,omitempty"`
	// Points stands in for the room's score on one device, where both seats have one id.
	Points float64 `json:"points,omitempty"`
}

// Offer is a proposal that waits for the opponent's answer.
type Offer struct {
	Kind Kind        `json:"kind"`
	By   chess.Color `json:"by"`
}

// Exhibition describes a room in which the computer plays itself.
type Exhibition struct {
	Director string `json:"director"` // the id of the player who may pause, step and pace it
	PaceMs   int64  `json:"paceMs"`
}

// GameSummary is a game without its moves.
type GameSummary struct {
	ID          string        `json:"id"`
	Status      Status        `json:"status"`
	Variant     chess.Variant `json:"variant"`
	White       *Player       `json:"white"`
	Black       *Player       `json:"black"`
	TimeControl *GameTime     `json:"timeControl"` // nil if untimed
	StartedAt   *int64        `json:"startedAt"`
	EndedAt     *int64        `json:"endedAt"`
	FEN         string        `json:"fen"`
	Turn        chess.Color   `json:"turn"`
	Plies       int           `json:"plies"`
	Result      *Result       `json:"result"`
	// SameDevice marks a game that two people played as one player, whose id both sides have.
	SameDevice bool `json:"sameDevice,omitempty"`
	// Event and Round say what an arranged game belongs to.
	Event string `json:"event,omitempty"`
	Round string `json:"round,omitempty"`
}

// Game is a whole game, waiting, running or finished.
type Game struct {
	GameSummary
	InitialFEN string   `json:"initialFen"`
	Check      bool     `json:"check"`
	Moves      []Move   `json:"moves"`
	Legal      []string `json:"legal"` // in UCI; empty once there is a result
	Clock      *Clock   `json:"clock"` // nil if untimed
	Opening    *Opening `json:"opening,omitempty"`
}

// GameTime is a room's time control, with what it gives each colour in one game.
type GameTime struct {
	TimeControl
	WhiteInitialMs int64 `json:"whiteInitialMs"`
	BlackInitialMs int64 `json:"blackInitialMs"`
}

// Move is one ply, with the position after it.
type Move struct {
	UCI     string `json:"uci"`
	SAN     string `json:"san"`
	FEN     string `json:"fen"`
	Check   bool   `json:"check"`
	ClockMs *int64 `json:"clockMs,omitempty"` // the mover's time after it
}

// Clock is both players' time at the moment of reading.
type Clock struct {
	WhiteMs int64        `json:"whiteMs"`
	BlackMs int64        `json:"blackMs"`
	Running *chess.Color `json:"running"` // nil while stopped
	// HeldMs is how long the running clock will stand still first, while its player may be on the
	// way back from an outage.
	HeldMs int64 `json:"heldMs,omitempty"`
}

// Opening names a game's opening.
type Opening struct {
	ECO  string `json:"eco"`
	Name string `json:"name"`
}

// Result is how a game ended.
type Result struct {
	Winner *chess.Color `json:"winner"` // nil if nobody won
	Reason Reason       `json:"reason"`
}

// Reason is why a game ended.
type Reason string

// The reasons for a result. The first five are those of chess.Ending.
const (
	Checkmate    Reason = "checkmate"
	Stalemate    Reason = "stalemate"
	Insufficient Reason = "insufficient"
	Threefold    Reason = "threefold"
	Fifty        Reason = "fifty"
	Agreement    Reason = "agreement"
	Resignation  Reason = "resignation"
	Timeout      Reason = "timeout"
	Abandoned    Reason = "abandoned"
	Forfeit      Reason = "forfeit"      // the loser of an arranged game left or stayed away before both had moved
	Length       Reason = "length"       // a draw at the limit of plies
	Adjudication Reason = "adjudication" // a tournament's organiser gave the result
	Aborted      Reason = "aborted"
	Unfinished   Reason = "unfinished" // the room expired or was closed, or an exhibition was ended
)

// counts reports whether the game scores: one that was called off, or that both forfeited, is no draw.
func (r Result) counts() bool {
	return r.Reason != Aborted && r.Reason != Unfinished && r != Result{Reason: Forfeit}
}

func winFor(winner chess.Color, reason Reason) Result { return Result{Winner: &winner, Reason: reason} }

// MoveNews is a move that has been stored, with what it changed.
type MoveNews struct {
	Seq int64 `json:"seq"`
	Ply int   `json:"ply"` // counting this move
	Move
	Legal         []string `json:"legal"`
	Clock         *Clock   `json:"clock"`
	Opening       *Opening `json:"opening,omitempty"`
	FirstMoveInMs *int64   `json:"firstMoveInMs,omitempty"`
}
