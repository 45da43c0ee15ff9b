package puzzle

import (
	_ "embed"
	"math"
	"strings"
	"sync"
)

//go:embed builtin.csv
var builtInCSV string

var builtIn = sync.OnceValues(func() ([]Puzzle, map[string]int) {
	puzzles, faults, err := ReadCSV(strings.NewReader(builtInCSV), math.MaxInt)
	if len(faults) > 0 {
		err = faults[0].Err
	}
	index := make(map[string]int, len(puzzles))
	for i, p := range must(puzzles, err) {
		index[p.ID] = i
	}
	return puzzles, index
})

// BuiltIn returns the puzzles that come with the program, easiest first. They are read at the first
// call and shared by all callers, who must not change them.
func BuiltIn() []Puzzle {
	puzzles, _ := builtIn()
	return puzzles
}

// Find returns the built-in puzzle with an id. A later release may have dropped it.
func Find(id string) (Puzzle, bool) {
	puzzles, index := builtIn()
	if i, ok := index[id]; ok {
		return puzzles[i], true
	}
	return Puzzle{}, false
}
