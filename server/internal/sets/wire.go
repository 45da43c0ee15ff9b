package sets

import (
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/practice"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/learn/sets"
)

// Shelf is all of the club's sets, newest first.
type Shelf struct {
	Sets []sets.Set `json:"sets"`
}

// PositionRequest is a puzzle of the coach's own.
type PositionRequest struct {
	FEN     string         `json:"fen"`
	Variant *chess.Variant `json:"variant,omitempty"`
	Moves   []string       `json:"moves"` // the solution, from the solver's first move
}

// RenameRequest names a set.
type RenameRequest struct {
	Name string `json:"name"`
}

// Intake is what came of adding puzzles.
type Intake struct {
	Set      *sets.Set `json:"set,omitempty"` // absent if there was nothing to make one of
	Added    int       `json:"added"`
	Repeated int       `json:"repeated"` // positions that the set had already
	Faults   []Fault   `json:"faults"`
}

// Fault is a row or a game that gave no puzzle.
type Fault struct {
	Game    int            `json:"game,omitempty"`
	Line    int            `json:"line,omitempty"`
	Message string         `json:"message"`
	Key     string         `json:"key,omitempty"`
	Args    map[string]any `json:"args,omitempty"`
}

// Contents is a set with its answers.
type Contents struct {
	Set     sets.Set `json:"set"`
	Puzzles []Card   `json:"puzzles"`
}

// Card is a puzzle as the coach sees it.
type Card struct {
	ID       string         `json:"id"`
	FEN      string         `json:"fen"` // as the solver faces it
	Solver   chess.Color    `json:"solver"`
	Solution []string       `json:"solution"` // in SAN
	Themes   []puzzle.Theme `json:"themes,omitempty"`
}

// Grid is who has solved what.
type Grid struct {
	Set  sets.Set `json:"set"`
	Rows []Row    `json:"rows"`           // by name
	More int      `json:"more,omitempty"` // pupils past the limit of rows
}

// Row is one pupil's.
type Row struct {
	ID    string     `json:"id"`
	Name  string     `json:"name"`
	Here  bool       `json:"here"`
	Marks sets.Marks `json:"marks"`
}

// GivenList is the sets that a pupil can open.
type GivenList struct {
	Sets []sets.Given `json:"sets"`
}

// StepAnswer is what a pupil's step comes to.
type StepAnswer struct {
	sets.Sheet
	Wrong *practice.Refutation `json:"wrong,omitempty"`
}

// NewsType is the type of a message on a player's own socket.
type NewsType string

// TypeCall has the fields of a [sets.Call].
const TypeCall NewsType = "set"

type callNews struct {
	Type NewsType `json:"type"`
	sets.Call
}
