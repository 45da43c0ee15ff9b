package practice

import (
	"errors"
	"fmt"
	"slices"

	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/words"
)

// The steps of a hint: what to look for, which piece to move, and the move.
const (
	hintIdea = iota + 1
	hintPiece
	hintMove

	MaxHintStep = hintMove
)

const (
	maxWrongKept = 10
	// slipsForTwoStars is how many wrong moves and hints, together, still earn two stars.
	slipsForTwoStars = 2
)

// ErrBadRequest is the reason for refusing what no page would send.
var ErrBadRequest = errors.New("bad request")

var errBadStep = words.Refuse(ErrBadRequest,
	words.New("practice.badStep", "a step has either a move, or a hint from 1 to %d", words.Arg("max", MaxHintStep)))

// Step is what a solver does: a move, or a request for a hint.
type Step struct {
	Ply  int    `json:"ply"`            // the number of Moves in the View that they saw
	Move string `json:"move,omitempty"` // in UCI or SAN
	Hint int    `json:"hint,omitempty"` // the step of the hint that they want
}

// Try is how far one person has come with one puzzle. The zero value has not begun. It is stored as JSON.
type Try struct {
	Found  int      `json:"found,omitempty"`  // how many of the solver's moves
	Ending string   `json:"ending,omitempty"` // the move that solved it, which need not be the puzzle's own
	Wrong  []string `json:"wrong,omitempty"`  // each once, as Found and the move
	Hint   int      `json:"hint,omitempty"`   // the step reached for the next move
	Hints  int      `json:"hints,omitempty"`  // the steps taken for all moves
	Shown  bool     `json:"shown,omitempty"`  // a hint has pointed at the board
}

// Solved reports whether nothing is left to find.
func (t Try) Solved() bool { return t.Ending != "" }

// Missed reports whether the solver has gone wrong, or has had more help than an idea.
func (t Try) Missed() bool { return len(t.Wrong) > 0 || t.Shown }

// Stars returns from 1 to 3, or 0 until the puzzle is solved.
func (t Try) Stars() int {
	switch slips := len(t.Wrong) + t.Hints; {
	case !t.Solved():
		return 0
	case slips == 0:
		return 3
	case slips <= slipsForTwoStars:
		return 2
	}
	return 1
}

// Take applies a step, and returns the verdict on it if it is a wrong move. A step that comes again,
// or from a window that is behind, changes nothing. also has moves, in UCI, that solve p as well as its own.
func (t *Try) Take(p puzzle.Puzzle, step Step, also ...string) (wrong *puzzle.Verdict, err error) {
	switch {
	case (step.Move == "") == (step.Hint == 0) || step.Hint < 0 || step.Hint > MaxHintStep:
		return nil, errBadStep
	case t.Solved() || step.Ply != t.ply(p):
		return nil, nil
	case step.Hint > 0:
		t.Hints += max(0, step.Hint-t.Hint)
		t.Hint = max(t.Hint, step.Hint)
		t.Shown = t.Shown || t.Hint >= hintPiece
		return nil, nil
	}
	verdict, err := p.Judge(t.found(p), step.Move)
	if err != nil {
		return nil, err
	}
	switch uci := verdict.Before.UCI(verdict.Move); {
	case verdict.Solved || slices.Contains(also, uci):
		t.Ending, t.Hint = uci, 0
	case verdict.Right:
		t.Found, t.Hint = t.Found+1, 0
	default:
		if key := fmt.Sprint(t.Found, " ", uci); len(t.Wrong) < maxWrongKept && !slices.Contains(t.Wrong, key) {
			t.Wrong = append(t.Wrong, key)
		}
		return &verdict, nil
	}
	return nil, nil
}

// found allows for a later release that has shortened the puzzle.
func (t Try) found(p puzzle.Puzzle) int { return min(t.Found, p.Steps()-1) }

func (t Try) ply(p puzzle.Puzzle) int {
	if p.Lead == "" {
		return 2 * t.found(p)
	}
	return 2*t.found(p) + 1
}
