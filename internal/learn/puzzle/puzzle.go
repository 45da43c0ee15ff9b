// Package puzzle holds what a chess puzzle is: its position and solution, the judging of a solver's
// move, the themes that a solution shows, lichess's CSV form, and the built-in set. It stores nothing
// and runs no engine.
package puzzle

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

// MaxSteps is the most moves that a puzzle may ask of its solver.
const MaxSteps = 20

const idBytes = 6

// Errors for a line of moves that is no puzzle, and for a step that a puzzle lacks.
var (
	ErrNoSolution = words.Error("puzzle.noSolution", "there is no move for the solver")
	ErrNoSuchStep = words.Error("puzzle.noSuchStep", "the puzzle has no such step")
)

// Puzzle is a position with the moves that solve it. Get one from New, ReadCSV or BuiltIn, which check
// it. It can be stored as JSON.
type Puzzle struct {
	// ID comes from the position that the solver faces, and so is the same wherever it is made.
	ID      string        `json:"id"`
	FEN     string        `json:"fen"` // Before Lead.
	Variant chess.Variant `json:"variant,omitempty"`
	// Lead is the opponent's move that sets the puzzle, in UCI. Without one the solver moves at once.
	Lead string `json:"lead,omitempty"`
	// Solution is in UCI. The solver's moves come first and last, with the replies between them.
	Solution []string `json:"solution"`
	Rating   int      `json:"rating,omitempty"` // An estimate on lichess's scale, or 0 if there is none.
	Themes   []Theme  `json:"themes,omitempty"`
}

// New makes an unrated puzzle, with the themes that its solution shows. The lead may be chess.NoMove.
// A reply after the solver's last move is dropped.
func New(start chess.Position, lead chess.Move, solution []chess.Move) (Puzzle, error) {
	if len(solution) == 0 {
		return Puzzle{}, ErrNoSolution
	}
	steps := (len(solution) + 1) / 2
	if steps > MaxSteps {
		return Puzzle{}, words.New("puzzle.tooLong", "the solution has more than %d moves", words.Arg("max", MaxSteps))
	}
	p := Puzzle{FEN: start.FEN(), Variant: start.Variant()}
	if lead != chess.NoMove {
		if !start.IsLegal(lead) {
			return Puzzle{}, illegal(start.UCI(lead))
		}
		p.Lead = start.UCI(lead)
		start.Apply(lead)
	}
	p.ID = idOf(&start)
	for _, m := range solution[:2*steps-1] {
		if !start.IsLegal(m) {
			return Puzzle{}, illegal(start.UCI(m))
		}
		p.Solution = append(p.Solution, start.UCI(m))
		start.Apply(m)
	}
	p.Themes = p.Line().themes()
	return p, nil
}

func illegal(move string) error {
	return words.New("puzzle.illegalMove", "the move %q is not legal there", words.Arg("move", move))
}

// idOf leaves out the FEN's two counters.
func idOf(position *chess.Position) string {
	fields := strings.Fields(position.FEN())
	sum := sha256.Sum256([]byte(strings.Join(fields[:4], " ")))
	// The letter keeps a spreadsheet from taking the id for a number.
	return "p" + hex.EncodeToString(sum[:idBytes])
}

// Steps returns how many moves the solver has to find.
func (p Puzzle) Steps() int { return (len(p.Solution) + 1) / 2 }

// Has reports whether the puzzle has a theme.
func (p Puzzle) Has(theme Theme) bool { return slices.Contains(p.Themes, theme) }

// Line is a puzzle played out.
type Line struct {
	Start chess.Position // Before Lead.
	Lead  chess.Move     // chess.NoMove if there is none.
	Moves []chess.Move   // The solution.
	// Positions holds the position before each of Moves, and then the last one. So the solver faces
	// Positions[2*step], and has to find Moves[2*step].
	Positions []chess.Position
}

// Line plays the puzzle out. It panics for a Puzzle that this package did not make.
func (p Puzzle) Line() Line {
	position := must(chess.ParseFEN(p.FEN, p.Variant))
	line := Line{Start: position}
	if p.Lead != "" {
		line.Lead = must(position.ParseUCI(p.Lead))
		position.Apply(line.Lead)
	}
	line.Positions = append(make([]chess.Position, 0, len(p.Solution)+1), position)
	for _, uci := range p.Solution {
		m := must(position.ParseUCI(uci))
		position.Apply(m)
		line.Moves, line.Positions = append(line.Moves, m), append(line.Positions, position)
	}
	return line
}

// Solver returns the side that solves.
func (l Line) Solver() chess.Color { return l.Positions[0].Turn() }

// Mates reports whether the solution ends in checkmate.
func (l Line) Mates() bool { return isMate(&l.Positions[len(l.Moves)]) }

func isMate(p *chess.Position) bool { return p.InCheck() && len(p.LegalMoves()) == 0 }

func must[T any](value T, err error) T {
	if err != nil {
		panic("puzzle: " + err.Error())
	}
	return value
}

// Verdict is what a solver's move comes to.
type Verdict struct {
	Before chess.Position // Where the move was made.
	Move   chess.Move
	Right  bool
	Solved bool       // Right, and nothing is left to find.
	Reply  chess.Move // The opponent's answer to a right move, unless Solved.
}

// Judge weighs a move, in UCI or SAN, by a solver who has found step moves so far. Any move that mates
// solves the puzzle. A move that is not legal gets chess.ErrIllegalMove, and is neither right nor wrong.
func (p Puzzle) Judge(step int, move string) (Verdict, error) {
	if step < 0 || step >= p.Steps() {
		return Verdict{}, ErrNoSuchStep
	}
	line, ply := p.Line(), 2*step
	before := line.Positions[ply]
	m, err := before.ParseMove(move)
	if err != nil {
		return Verdict{}, err
	}
	after := before.Play(m)
	v := Verdict{Before: before, Move: m}
	switch expected := m == line.Moves[ply]; {
	case isMate(&after), expected && ply == len(line.Moves)-1:
		v.Right, v.Solved = true, true
	case expected:
		v.Right, v.Reply = true, line.Moves[ply+1]
	}
	return v, nil
}
