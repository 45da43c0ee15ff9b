// Package book holds the book moves, and the names of openings.
package book

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/chessroom/chessroom/chess"
)

// Source has a line for each opening: two labels for the reader, then its moves in SAN, between tabs.
// A move that the engine finds bad ends in a question mark. ai/internal/cmd/book writes the file.
//
//go:embed openings.tsv
var Source string

// choice is a book move, weighted by the number of lines that go through it.
type choice struct {
	move  chess.Move
	lines int
}

// index holds the book moves by position key.
type index struct{ choices map[uint64][]choice }

// load takes a few milliseconds, so it waits for the first use.
var load = sync.OnceValue(func() index {
	book := index{map[uint64][]choice{}}
	for line := range strings.Lines(Source) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		if err := book.add(line); err != nil {
			panic(fmt.Sprintf("the built-in openings are damaged: %q: %v", line, err))
		}
	}
	return book
})

func (b index) add(line string) error {
	moves := line[strings.LastIndexByte(line, '\t')+1:]
	p := chess.Start()
	for san := range strings.FieldsSeq(moves) {
		m, err := p.ParseSAN(san)
		if err != nil {
			return err
		}
		if !strings.HasSuffix(san, "?") {
			choices := b.choices[p.Key()]
			if i := slices.IndexFunc(choices, func(c choice) bool { return c.move == m }); i >= 0 {
				choices[i].lines++
			} else {
				b.choices[p.Key()] = append(choices, choice{m, 1})
			}
		}
		p.Apply(m)
	}
	return nil
}

// Choose returns a book move, or NoMove. A random number picks among the moves in proportion to
// their weights, and 0 picks the heaviest.
func Choose(p *chess.Position, random uint64) chess.Move {
	choices := load().choices[p.Key()]
	if len(choices) == 0 || p.Variant() != chess.Standard {
		return chess.NoMove
	}
	if random == 0 {
		return slices.MaxFunc(choices, func(a, b choice) int { return a.lines - b.lines }).move
	}
	total := 0
	for _, c := range choices {
		total += c.lines
	}
	i := 0
	for ticket := int(random % uint64(total)); ticket >= choices[i].lines; i++ {
		ticket -= choices[i].lines
	}
	return choices[i].move
}
