package puzzle

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/setup"
	"github.com/chessroom/chessroom/internal/words"
)

// Fault is a part of a file that gave no puzzle.
type Fault struct {
	Game int // From 1, or 0 in CSV.
	Line int // From 1, or 0 if it is not known. In a spreadsheet it is the row's number.
	Err  error
}

// WriteCSV writes puzzles in lichess's form, under a header.
func WriteCSV(w io.Writer, puzzles []Puzzle) error {
	rows := [][]string{{"PuzzleId", "FEN", "Moves", "Rating", "Themes"}}
	for _, p := range puzzles {
		if p.Lead == "" {
			return fmt.Errorf("puzzle %s has no first move by the opponent, which lichess's form needs", p.ID)
		}
		themes := make([]string, len(p.Themes))
		for i, theme := range p.Themes {
			themes[i] = string(theme)
		}
		moves := p.Lead + " " + strings.Join(p.Solution, " ")
		rows = append(rows, []string{p.ID, p.FEN, moves, strconv.Itoa(p.Rating), strings.Join(themes, " ")})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// ReadCSV reads rows in lichess's form, with or without a header, and with commas, semicolons or tabs
// between the cells. A bad row becomes a Fault, and the rest are read. Ids and themes are worked out
// anew. It fails if there are more than limit rows of either kind.
func ReadCSV(r io.Reader, limit int) (puzzles []Puzzle, faults []Fault, err error) {
	lines := bufio.NewScanner(transform.NewReader(r, utf.BOMOverride(transform.Nop)))
	lines.Split(anyLineEnd)
	var header *columns
	for number := 1; max(len(puzzles), len(faults)) <= limit && lines.Scan(); number++ {
		cells := cellsOf(lines.Text())
		if named, ok := namedColumns(cells); ok {
			if header == nil && len(puzzles) == 0 { // What stands above the header is a title.
				faults = slices.DeleteFunc(faults, lacksFEN)
			}
			header = &named
			continue
		}
		if strings.Join(cells, "") == "" {
			continue
		}
		if p, err := readRow(cells, header); err != nil {
			faults = append(faults, Fault{Line: number, Err: err})
		} else {
			puzzles = append(puzzles, p)
		}
	}
	switch someRow := len(puzzles) > 0 || slices.ContainsFunc(faults, func(f Fault) bool { return !lacksFEN(f) }); {
	case lines.Err() != nil || !someRow && len(faults) > 0:
		return nil, nil, words.New("puzzle.notRows", "this is not a table of puzzles")
	case max(len(puzzles), len(faults)) > limit:
		return nil, nil, tooMany(limit)
	}
	return puzzles, faults, nil
}

func lacksFEN(f Fault) bool { return errors.Is(f.Err, errNoFEN) }

func tooMany(limit int) error {
	return words.New("puzzle.tooMany", "there are more than %d puzzles", words.Arg("max", limit))
}

// anyLineEnd splits at LF, CRLF or CR.
func anyLineEnd(data []byte, atEOF bool) (int, []byte, error) {
	i := slices.IndexFunc(data, func(b byte) bool { return b == '\r' || b == '\n' })
	if i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// cellsOf reads one line by itself, so that a stray quote spoils no other. No cell that matters has a
// separator in it, so the line's commonest is the one in use.
func cellsOf(line string) []string {
	reader := csv.NewReader(strings.NewReader(line))
	reader.LazyQuotes = true
	reader.Comma = slices.MaxFunc([]rune{',', ';', '\t', '|'}, func(a, b rune) int {
		return strings.Count(line, string(a)) - strings.Count(line, string(b))
	})
	cells, _ := reader.Read() // With lazy quotes, only an empty line fails.
	for i, cell := range cells {
		cells[i] = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || r == '"' || r == '\ufeff' })
	}
	return cells
}

// columns says which cell holds what, or -1.
type columns struct{ fen, moves, rating int }

func namedColumns(cells []string) (columns, bool) {
	find := func(name string) int {
		return slices.IndexFunc(cells, func(cell string) bool { return strings.EqualFold(cell, name) })
	}
	c := columns{find("FEN"), find("Moves"), find("Rating")}
	return c, c.fen >= 0 && c.moves >= 0
}

// lichessColumns finds the FEN by its ranks, since the id before it may have been cut off.
func lichessColumns(cells []string) *columns {
	const slashes = 5 // A FEN has seven, unless it is damaged. A game's address has at most four.
	fen := slices.IndexFunc(cells, func(cell string) bool { return strings.Count(cell, "/") >= slashes })
	return &columns{fen, fen + 1, fen + 2}
}

var errNoFEN = words.Error("puzzle.noFEN", "there is no position (FEN) in this row")

func readRow(cells []string, c *columns) (Puzzle, error) {
	if c == nil {
		c = lichessColumns(cells)
	}
	cell := func(i int) string {
		if i < 0 || i >= len(cells) {
			return ""
		}
		return cells[i]
	}
	fen := cell(c.fen)
	if fen == "" {
		return Puzzle{}, errNoFEN
	}
	start, err := chess.ParseFEN(fen, setup.Variant(fen))
	if err != nil {
		return Puzzle{}, err
	}
	moves, err := ParseMoves(start, strings.Fields(cell(c.moves)))
	switch {
	case err != nil:
		return Puzzle{}, err
	case len(moves) < 2:
		return Puzzle{}, ErrNoSolution
	case len(moves)%2 != 0:
		return Puzzle{}, words.New("puzzle.oddMoves", "the first move must be the opponent's, and the last the solver's")
	}
	p, err := New(start, moves[0], moves[1:])
	p.Rating = ratingIn(cell(c.rating))
	return p, err
}

// ratingIn returns 0 for a cell that is not plainly a rating: the puzzle is as good without one.
func ratingIn(cell string) int {
	const lowest, highest = 100, 4000
	if rating, err := strconv.ParseFloat(cell, 64); err == nil && lowest <= rating && rating <= highest {
		return int(rating)
	}
	return 0
}

// ParseMoves reads a line of play from a position, in UCI or SAN.
func ParseMoves(position chess.Position, texts []string) ([]chess.Move, error) {
	moves := make([]chess.Move, len(texts))
	for i, text := range texts {
		m, err := position.ParseMove(text)
		if err != nil {
			const shown = 12 // characters
			return nil, illegal(string([]rune(text)[:min(shown, len([]rune(text)))]))
		}
		moves[i] = m
		position.Apply(m)
	}
	return moves, nil
}
