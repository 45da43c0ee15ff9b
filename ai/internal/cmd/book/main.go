// Command book writes the engine's openings from the eco.pgn that comes with pgn-extract, and marks
// the moves that the engine finds bad. From the project's root:
//
//	go run ./ai/internal/cmd/book
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/chessroom/chessroom/ai/internal/search"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/chess/pgn"
)

// tolerance is how many centipawns below the engine's best a book move may be.
const tolerance = 70

const header = `# Written by ai/internal/cmd/book; do not edit. A question mark keeps a move out of the book.
# From eco.pgn in pgn-extract (GPL), by Ewart Shaw, Franz Hemmer and others, and David J. Barnes.
`

func main() {
	log.SetFlags(0)
	in := flag.String("eco", "/usr/share/pgn-extract/eco.pgn", "the `file` of named openings")
	out := flag.String("out", "ai/internal/book/openings.tsv", "the `file` to write")
	depth := flag.Int("depth", 8, "plies to search in judging a move")
	flag.Parse()

	if err := run(*in, *out, *depth); err != nil {
		log.Fatal(err)
	}
}

func run(in, out string, depth int) error {
	file, err := os.Open(in)
	if err != nil {
		return err
	}
	defer file.Close()
	j := judge{search.New(4), depth, map[question]search.Line{}}
	text := []byte(header)
	for reader := pgn.NewReader(file); ; {
		opening, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return os.WriteFile(out, text, 0o644)
		}
		if err != nil {
			return err
		}
		if len(opening.Moves) > 0 {
			text = fmt.Appendf(text, "%s\t%s\t%s\n", opening.Tag("ECO"), name(opening), j.annotate(opening))
		}
	}
}

var abbreviations = strings.NewReplacer(
	"QGD", "Queen's gambit declined", "QGA", "Queen's gambit accepted",
	"KGD", "King's gambit declined", "KGA", "King's gambit accepted",
)

func name(opening *pgn.Game) string {
	text := opening.Tag("Opening")
	if variation := opening.Tag("Variation"); variation != "" {
		text += ": " + variation
	}
	return abbreviations.Replace(strings.ToUpper(text[:1]) + text[1:])
}

// judge searches each position and move once, however many lines pass through them.
type judge struct {
	searcher *search.Searcher
	depth    int
	answers  map[question]search.Line
}

type question struct {
	position uint64
	move     chess.Move // NoMove asks for the best.
}

func (j judge) annotate(opening *pgn.Game) string {
	var moves []string
	p := opening.Start
	for _, played := range opening.Moves {
		san := p.SAN(played.Move)
		if best := j.ask(p, chess.NoMove); best.Moves[0] != played.Move && j.ask(p, played.Move).Score < best.Score-tolerance {
			san += "?"
		}
		moves = append(moves, san)
		p.Apply(played.Move)
	}
	return strings.Join(moves, " ")
}

func (j judge) ask(p chess.Position, m chess.Move) search.Line {
	q := question{p.Key(), m}
	if _, ok := j.answers[q]; !ok {
		limits := search.Limits{Depth: j.depth, Fresh: true, Classical: true}
		if m != chess.NoMove {
			limits.Moves = []chess.Move{m}
		}
		j.answers[q] = j.searcher.Search(context.Background(), chess.NewGame(p), limits).Lines[0]
	}
	return j.answers[q]
}
