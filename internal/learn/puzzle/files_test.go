package puzzle

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/chessroom/chessroom/internal/words"
)

const (
	foolsFEN = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2"
	foolsRow = "00a," + foolsFEN + ",g2g4 d8h4,500,80,95,12,mate mateIn1,https://example.org/abc/black#4,\n"
	header   = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"
	fools    = "g2g4 [d8h4] 500; "
)

// summary is what a reader made of a file, with a limit of 3.
func summary(read func(io.Reader, int) ([]Puzzle, []Fault, error), file string) string {
	puzzles, faults, err := read(strings.NewReader(file), 3)
	if err != nil {
		return words.Of(err).Key
	}
	var text strings.Builder
	for _, p := range puzzles {
		fmt.Fprintf(&text, "%s %s %d; ", p.Lead, p.Solution, p.Rating)
	}
	for _, f := range faults {
		fmt.Fprintf(&text, "%d:%d %s; ", f.Game, f.Line, words.Of(f.Err).Key)
	}
	return text.String()
}

func TestReadCSV(t *testing.T) {
	file := header + foolsRow
	with := func(from, to string) string { return strings.ReplaceAll(foolsRow, from, to) }
	cases := []struct{ name, file, want string }{
		{"as lichess has it", file, fools},
		{"no header", foolsRow, fools},
		{"no id", with("00a,", ""), fools},
		{"semicolons", "sep=;\n" + strings.ReplaceAll(file, ",", ";"), fools},
		{"tabs in UTF-16", must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(file, ",", "\t"))), fools},
		{"a BOM and CRLF", "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n"), fools},
		{"CR", strings.ReplaceAll(file+foolsRow, "\n", "\r"), fools + fools},
		{"a title and empty rows", "Week 1,,\n\n" + file + ",,,\n", fools},
		{"other columns, quoted", "\"moves\",\"Note\",\"fen\"\n\"g4 Qh4#\",\"easy, I hope\",\"" + foolsFEN + "\"", "g2g4 [d8h4] 0; "},
		{"two files joined", file + file, fools + fools},
		{"a stray quote", with("00a", `"00a`) + foolsRow, fools + "0:1 fen.fields; "},
		{"an illegal move", file + "\n" + with("d8h4", "d8h5"), fools + "0:4 puzzle.illegalMove; "},
		{"no move for the solver", with(" d8h4", ""), "0:1 puzzle.noSolution; "},
		{"the opponent's move is missing", with("d8h4", "d7d5 h2h3"), "0:1 puzzle.oddMoves; "},
		{"a bad position", with("RNBQK", "RNBQQ"), "0:1 fen.noKing; "},
		{"too many", strings.Repeat(foolsRow, 4), "puzzle.tooMany"},
		{"a letter", strings.Repeat("Dear parents\n", 9), "puzzle.notRows"},
		{"an endless line", strings.Repeat("x", 1<<17), "puzzle.notRows"},
	}
	for _, c := range cases {
		if got := summary(ReadCSV, c.file); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestReadPGN(t *testing.T) {
	const fromFools = `[FEN "` + foolsFEN + "\"]\n\n"
	cases := []struct{ name, file, want string }{
		{"a position and its answer", fromFools + "2. e4 d5 3. exd5 *", " [e2e4 d7d5 e4d5] 0; "},
		{"a last reply is dropped", fromFools + "2. e4 d5 *", " [e2e4] 0; "},
		{"the side that is mated moves first", fromFools + "2. g4 Qh4# *", "g2g4 [d8h4] 0; "},
		{"a blunder comes first", fromFools + "2. Kf2?? Bc5+ *", "e1f2 [f8c5] 0; "},
		{"a game's mate", "1. f3 e5 2. g4 Qh4# 0-1", "g2g4 [d8h4] 0; "},
		{"a game's good move", "1. e4 e5 2. Nf3! Nc6 *", "e7e5 [g1f3] 0; "},
		{"no answer", fromFools + "*", "1:0 puzzle.noSolution; "},
		{"a pass", fromFools + "2. e4 -- 3. d4 *", "1:0 puzzle.illegalMove; "},
		{"bad games among good", "1. e4 e4 *\n\n1. e4! *\n\n1. d4 *", " [e2e4] 0; 1:1 move.illegal; 3:0 puzzle.wholeGame; "},
		{"too many", strings.Repeat("1. e4! *\n\n", 4), "puzzle.tooMany"},
	}
	for _, c := range cases {
		if got := summary(ReadPGN, c.file); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func FuzzWhatIsReadCanBeSolved(f *testing.F) {
	f.Add(header + foolsRow)
	f.Fuzz(func(t *testing.T, file string) {
		puzzles, _, _ := ReadCSV(strings.NewReader(file), 10)
		for _, p := range puzzles {
			if v, err := p.Judge(p.Steps()-1, p.Solution[len(p.Solution)-1]); err != nil || !v.Solved {
				t.Errorf("%+v is not solved by its last move (error: %v)", p, err)
			}
		}
	})
}
