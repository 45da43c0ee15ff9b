package sets

import (
	"math/rand/v2"
	"slices"

	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/words"
)

// Difficulty is a third of a theme's puzzles, by their ratings.
type Difficulty string

// The difficulties.
const (
	Easy   Difficulty = "easy"
	Medium Difficulty = "medium"
	Hard   Difficulty = "hard"
)

var difficulties = []Difficulty{Easy, Medium, Hard}

// Pick asks for built-in puzzles.
type Pick struct {
	Themes     []puzzle.Theme `json:"themes,omitempty"`     // with none, any puzzle
	Difficulty Difficulty     `json:"difficulty,omitempty"` // with none, any
	Count      int            `json:"count"`
}

// Draw takes from each theme in turn, leaves out what a set has already, and puts the easiest first.
// It returns fewer than Count if there are no more.
func (k Pick) Draw(random *rand.Rand, held []puzzle.Puzzle) ([]puzzle.Puzzle, error) {
	if err := k.check(); err != nil {
		return nil, err
	}
	var piles [][]puzzle.Puzzle
	for _, theme := range puzzle.Themes() {
		if slices.Contains(k.Themes, theme) {
			piles = append(piles, k.pile(random, func(p puzzle.Puzzle) bool { return p.Has(theme) }))
		}
	}
	if len(piles) == 0 {
		piles = append(piles, k.pile(random, func(puzzle.Puzzle) bool { return true }))
	}
	var drawn []puzzle.Puzzle
	taken := idsOf(held)
	for depth := range len(puzzle.BuiltIn()) {
		for _, pile := range piles {
			if depth < len(pile) && len(drawn) < k.Count && !taken[pile[depth].ID] {
				taken[pile[depth].ID], drawn = true, append(drawn, pile[depth])
			}
		}
	}
	slices.SortStableFunc(drawn, func(a, b puzzle.Puzzle) int { return a.Rating - b.Rating })
	return drawn, nil
}

func (k Pick) check() error {
	unknown := func(theme puzzle.Theme) bool { return !slices.Contains(puzzle.Themes(), theme) }
	switch {
	case k.Count < 1 || k.Count > MaxPuzzles:
		return words.New("set.badCount", "ask for 1 to %d puzzles", words.Arg("max", MaxPuzzles))
	case slices.ContainsFunc(k.Themes, unknown):
		return words.New("set.badTheme", "there is no such theme")
	case k.Difficulty != "" && !slices.Contains(difficulties, k.Difficulty):
		return words.New("set.badDifficulty", "the difficulty is easy, medium or hard")
	}
	return nil
}

// pile returns the fitting puzzles of the wanted difficulty, shuffled.
func (k Pick) pile(random *rand.Rand, fits func(puzzle.Puzzle) bool) (pile []puzzle.Puzzle) {
	for _, p := range puzzle.BuiltIn() {
		if fits(p) {
			pile = append(pile, p)
		}
	}
	if third := slices.Index(difficulties, k.Difficulty); third >= 0 {
		pile = pile[len(pile)*third/len(difficulties) : len(pile)*(third+1)/len(difficulties)]
	}
	random.Shuffle(len(pile), func(i, j int) { pile[i], pile[j] = pile[j], pile[i] })
	return pile
}
