package book

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"github.com/chessroom/chessroom/chess"
)

// namesSource has a line for each named position: its ECO code, its name and its FEN, between tabs.
// ai/internal/cmd/names writes the file.
//
//go:embed names.tsv
var namesSource string

type label struct{ eco, name string }

// labels are by position key. They take a few milliseconds to read, so they wait for the first use.
var labels = sync.OnceValue(func() map[uint64]label {
	named := map[uint64]label{}
	for line := range strings.Lines(namesSource) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		eco, rest, _ := strings.Cut(line, "\t")
		name, fen, _ := strings.Cut(rest, "\t")
		p, err := chess.ParseFEN(fen, chess.Standard)
		if err != nil {
			panic(fmt.Sprintf("the built-in names of openings are damaged: %q: %v", line, err))
		}
		named[p.Key()] = label{eco, name}
	}
	return named
})

// Name returns the code and name of the position with this key, if it has them.
func Name(key uint64) (eco, name string, ok bool) {
	l, ok := labels()[key]
	return l.eco, l.name, ok
}
