// Package book holds the named openings, and the book moves that come from them.
package book

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/chessroom/chessroom/chess"
)

// Source has a line for each opening: its ECO code, its name and its moves in SAN, between tabs. A
// move that the engine finds bad ends in a question mark. ai/internal/cmd/book writes the file.
//
//go:embed openings.tsv
var Source string

// choice is a book move, weighted by the number of lines that go through it.
type choice struct {
	move  chess.Move
	lines int
}

type label struct{ eco, name string }

// index holds the openings by position key.
type index struct {
	choices map[uint64][]choice
	labels  map[uint64]label
}

// load takes a few milliseconds, so it waits for the first use.
var load = sync.OnceValue(func() index {
	book := index{map[uint64][]choice{}, map[uint64]label{}}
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
	eco, rest, _ := strings.Cut(line, "\t")
	name, moves, _ := strings.Cut(rest, "\t")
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
	if _, named := b.labels[p.Key()]; !named {
		b.labels[p.Key()] = label{eco, name}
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

// Name returns the code and name of the position with this key, if it has them.
func Name(key uint64) (eco, name string, ok bool) {
	l, ok := load().labels[key]
	return l.eco, l.name, ok
}
