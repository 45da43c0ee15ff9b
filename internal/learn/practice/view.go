package practice

import (
	"slices"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
)

// View is a puzzle as its solver may see it: with no move that they have yet to find or ask for.
type View struct {
	FEN    string          `json:"fen"`   // before Moves
	Check  bool            `json:"check"` // in FEN
	Solver chess.Color     `json:"solver"`
	Moves  []analysis.Move `json:"moves"`            // so far, from the opponent's first
	Legal  []string        `json:"legal"`            // empty once it is solved
	MateIn int             `json:"mateIn,omitempty"` // the moves that are left, if the goal is mate
	Hint   *Hint           `json:"hint,omitempty"`
	Missed bool            `json:"missed"`
	Stars  int             `json:"stars"`            // 0 until it is solved
	Themes []puzzle.Theme  `json:"themes,omitempty"` // once it is solved
}

// Hint is the help that has been given with the next move. Each step adds a field.
type Hint struct {
	Step int            `json:"step"`
	Idea string         `json:"idea"`           // a theme, or mate, check, capture or quiet
	From string         `json:"from,omitempty"` // a square
	Move *analysis.Move `json:"move,omitempty"`
}

// View returns what the solver sees of p.
func (t Try) View(p puzzle.Puzzle) View {
	line, ply := p.Line(), 2*t.found(p)
	now := &line.Positions[ply]
	v := View{FEN: p.FEN, Check: line.Start.InCheck(), Solver: line.Solver(), Legal: []string{}, Missed: t.Missed(), Stars: t.Stars()}
	played := slices.Clone(line.Moves[:ply])
	if line.Lead != chess.NoMove {
		played = slices.Insert(played, 0, line.Lead)
	}
	v.Moves = analysis.DescribeAll(line.Start, played)
	if t.Solved() {
		if last, err := now.ParseUCI(t.Ending); err == nil {
			v.Moves = append(v.Moves, analysis.Describe(now, last))
		}
		v.Themes = p.Themes
		return v
	}
	for _, m := range now.LegalMoves() {
		v.Legal = append(v.Legal, now.UCI(m))
	}
	if line.Mates() {
		v.MateIn = p.Steps() - t.found(p)
	}
	if t.Hint >= hintIdea {
		v.Hint = &Hint{Step: t.Hint, Idea: idea(p, line, ply)}
	}
	if t.Hint >= hintPiece {
		v.Hint.From = line.Moves[ply].From().String()
	}
	if t.Hint >= hintMove {
		v.Hint.Move = new(analysis.Describe(now, line.Moves[ply]))
	}
	return v
}

// tactics are the themes that say what to look for, the most telling first.
var tactics = []puzzle.Theme{puzzle.Fork, puzzle.Skewer, puzzle.DiscoveredAttack, puzzle.Pin, puzzle.HangingPiece, puzzle.Promotion}

// idea names a theme at the start. Later the theme may be behind the solver, so it tells of the move.
func idea(p puzzle.Puzzle, line puzzle.Line, ply int) string {
	m := line.Moves[ply]
	switch tactic := slices.IndexFunc(tactics, p.Has); {
	case ply == 0 && p.Has(puzzle.BackRankMate):
		return string(puzzle.BackRankMate)
	case ply == len(line.Moves)-1 && line.Mates():
		return "mate"
	case ply == 0 && tactic >= 0 && !line.Mates():
		return string(tactics[tactic])
	case m.Promotion() != chess.NoPieceType:
		return string(puzzle.Promotion)
	case line.Positions[ply+1].InCheck():
		return "check"
	case line.Positions[ply].Captured(m) != chess.NoPieceType:
		return "capture"
	}
	return "quiet"
}
