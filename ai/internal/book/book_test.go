package book

import (
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
)

func TestEnoughPositionsCanBeReachedByBookMoves(t *testing.T) {
	seen := map[uint64]bool{}
	var visit func(p chess.Position)
	visit = func(p chess.Position) {
		if choices := load().choices[p.Key()]; len(choices) > 0 && !seen[p.Key()] {
			seen[p.Key()] = true
			for _, c := range choices {
				visit(p.Play(c.move))
			}
		}
	}
	visit(chess.Start())
	t.Logf("%d positions have a book move, and book moves reach %d of them", len(load().choices), len(seen))
	if len(seen) < 1009 {
		t.Error("too few")
	}
}

func TestMovesAreChosenByTheLinesThroughThem(t *testing.T) {
	start, total, picks := chess.Start(), 0, map[string]int{}
	for _, c := range load().choices[start.Key()] {
		total += c.lines
	}
	for ticket := range total {
		picks[start.SAN(Choose(&start, uint64(ticket+1)))]++
	}
	for _, san := range []string{"e4", "d4", "c4"} {
		if lines := strings.Count(Source, "\t"+san+" ") + strings.Count(Source, "\t"+san+"\n"); picks[san] != lines {
			t.Errorf("%s starts %d lines and has %d tickets", san, lines, picks[san])
		}
	}
	if got := start.SAN(Choose(&start, 0)); got != "e4" {
		t.Errorf("the main line starts with %s", got)
	}
}

func TestBadLinesHaveNamesButAreNotPlayed(t *testing.T) {
	p := chess.Start()
	for san := range strings.FieldsSeq("e4 e5 Nf3 Nc6") {
		m, _ := p.ParseSAN(san)
		p.Apply(m)
	}
	irishGambit, _ := p.ParseSAN("Nxe5")
	named, _ := chess.ParseFEN("r1bqkbnr/pppp1ppp/2n5/4N3/4P3/8/PPPP1PPP/RNBQKB1R b KQkq -", chess.Standard)
	if _, name, _ := Name(named.Key()); !strings.Contains(name, "Irish") {
		t.Errorf("its name is %q", name)
	}
	for ticket := range uint64(2000) {
		if Choose(&p, ticket) == irishGambit {
			t.Fatal("the book gives a knight away")
		}
	}
}
