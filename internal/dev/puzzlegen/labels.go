package puzzlegen

import (
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/chessroom/chessroom/internal/learn/puzzle"
)

// Labelled is one of lichess's puzzles, with the themes that lichess gives it beside our own.
type Labelled struct {
	puzzle.Puzzle
	Labels []string
}

// ReadLabelled reads a part of lichess's database, with its header.
func ReadLabelled(path string) ([]Labelled, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil {
		return nil, err
	}
	puzzles, faults, err := puzzle.ReadCSV(strings.NewReader(string(data)), len(rows))
	switch {
	case err != nil:
		return nil, err
	case len(faults) > 0:
		return nil, fmt.Errorf("line %d: %w", faults[0].Line, faults[0].Err)
	case len(rows) != len(puzzles)+1 || !slices.Contains(rows[0], "Themes"):
		return nil, fmt.Errorf("%s needs one header, with a column Themes", path)
	}
	column, labelled := slices.Index(rows[0], "Themes"), make([]Labelled, len(puzzles))
	for i, p := range puzzles {
		labelled[i] = Labelled{p, strings.Fields(rows[i+1][column])}
	}
	return labelled, nil
}

// Agreement counts the puzzles that have a theme by our rules, by lichess's, and by both.
type Agreement struct{ Ours, Theirs, Both int }

// lengths has one label of every puzzle that lichess has labelled. Some have only their phase of the game.
var lengths = []string{"oneMove", "short", "long", "veryLong"}

// Agree compares one theme over those puzzles that lichess has labelled.
func Agree(theme puzzle.Theme, puzzles []Labelled) (a Agreement) {
	for _, p := range puzzles {
		if !slices.ContainsFunc(p.Labels, func(label string) bool { return slices.Contains(lengths, label) }) {
			continue
		}
		ours, theirs := p.Has(theme), slices.Contains(p.Labels, string(theme))
		a.Ours, a.Theirs, a.Both = a.Ours+oneIf(ours), a.Theirs+oneIf(theirs), a.Both+oneIf(ours && theirs)
	}
	return a
}

// Precision is the share of ours that lichess gives too.
func (a Agreement) Precision() float64 { return float64(a.Both) / float64(a.Ours) }

// Recall is the share of lichess's that we give too.
func (a Agreement) Recall() float64 { return float64(a.Both) / float64(a.Theirs) }

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
