package puzzlegen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
)

// noTheme stands for the puzzles that show none of the themes.
const noTheme puzzle.Theme = "other"

// quotas says how many of each theme are wanted. A puzzle is taken while any of its themes is short.
var quotas = map[puzzle.Theme]int{
	puzzle.MateIn1: 1000, puzzle.MateIn2: 550, puzzle.MateIn3: 160, puzzle.BackRankMate: 160,
	puzzle.HangingPiece: 500, puzzle.Fork: 500, puzzle.Pin: 200, puzzle.Skewer: 130,
	puzzle.DiscoveredAttack: 180, puzzle.Promotion: 120, noTheme: 200,
}

// Collection is a set of puzzles with no two alike.
type Collection struct {
	Puzzles []puzzle.Puzzle
	counts  map[puzzle.Theme]int
	seen    map[string]bool
}

func newCollection() Collection {
	return Collection{counts: map[puzzle.Theme]int{}, seen: map[string]bool{}}
}

func themesOf(p puzzle.Puzzle) []puzzle.Theme {
	if len(p.Themes) == 0 {
		return []puzzle.Theme{noTheme}
	}
	return p.Themes
}

func (c *Collection) short(theme puzzle.Theme) bool { return c.counts[theme] < quotas[theme] }

func (c *Collection) wants(p puzzle.Puzzle) bool {
	return slices.ContainsFunc(themesOf(p), c.short) && c.isNew(p)
}

func (c *Collection) isNew(p puzzle.Puzzle) bool {
	return !slices.ContainsFunc(likenesses(p), func(key string) bool { return c.seen[key] })
}

func (c *Collection) add(p puzzle.Puzzle) bool {
	wanted := c.wants(p)
	if wanted {
		c.keep(p)
	}
	return wanted
}

func (c *Collection) keep(p puzzle.Puzzle) {
	for _, theme := range themesOf(p) {
		c.counts[theme]++
	}
	for _, key := range likenesses(p) {
		c.seen[key] = true
	}
	c.Puzzles = append(c.Puzzles, p)
}

// String counts the puzzles of each theme.
func (c *Collection) String() string { return fmt.Sprint(len(c.Puzzles), " puzzles ", c.counts) }

// likenesses are what two puzzles must not share, with the colours swapped or not: the same men making
// the same moves against a king on the same square, or all the same pawns.
func likenesses(p puzzle.Puzzle) []string {
	line := p.Line()
	solver, start := line.Solver(), &line.Positions[0]
	var play, pawns strings.Builder
	fmt.Fprint(&play, start.King(solver.Other()).Relative(solver))
	for ply := 0; ply < len(line.Moves); ply += 2 {
		m := line.Moves[ply]
		fmt.Fprint(&play, line.Positions[ply].PieceAt(m.From()).Type(), m.From().Relative(solver), m.To().Relative(solver))
	}
	for s := range chess.NoSquare {
		if man := start.PieceAt(s.Relative(solver)); man.Type() == chess.Pawn {
			fmt.Fprint(&pawns, s, man.Color() == solver)
		}
	}
	return []string{play.String(), pawns.String()}
}

// Distinct drops each puzzle that is like one before it, so that several runs can be joined.
func Distinct(puzzles []puzzle.Puzzle) []puzzle.Puzzle {
	c := newCollection()
	for _, p := range puzzles {
		if c.isNew(p) {
			c.keep(p)
		}
	}
	return c.Puzzles
}
