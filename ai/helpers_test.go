package ai

import (
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
)

const middlegame = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/1PN1PN2/P3BPPP/R1BQ1RK1 w - - 0 9"

func gameFrom(t testing.TB, fen, moves string) *chess.Game {
	t.Helper()
	p, err := chess.ParseFEN(fen, chess.Standard)
	if err != nil {
		t.Fatal(err)
	}
	g := chess.NewGame(p)
	for text := range strings.FieldsSeq(moves) {
		m, err := g.Position().ParseMove(text)
		if err != nil {
			t.Fatal(err)
		}
		g.Play(m)
	}
	return g
}

// mustSearch also checks that every line is legal, and that the first starts with the move.
func mustSearch(t testing.TB, e *Engine, g *chess.Game, opts Options) Result {
	t.Helper()
	r, err := e.Search(t.Context(), g, opts)
	if err != nil {
		t.Fatal(err)
	}
	if r.Move != r.Lines[0].PV[0] {
		t.Fatalf("%s: the move %s does not start %v", g.Position().FEN(), r.Move, r.Lines[0].PV)
	}
	for _, line := range r.Lines {
		p := *g.Position()
		for _, m := range line.PV {
			if !p.IsLegal(m) {
				t.Fatalf("%s: %s is illegal in %v", g.Position().FEN(), m, line.PV)
			}
			p.Apply(m)
		}
	}
	return r
}

// A player chooses a move.
type player func(*chess.Game) chess.Move

func searcher(t testing.TB, e *Engine, opts Options) player {
	return func(g *chess.Game) chess.Move { return mustSearch(t, e, g, opts).Move }
}

// playOut finishes the game and returns White's points.
func playOut(g *chess.Game, white, black player) float64 {
	for g.Ending() == chess.Ongoing {
		g.Play([...]player{white, black}[g.Position().Turn()](g))
	}
	if g.Ending() == chess.Checkmate {
		return float64(g.Position().Turn())
	}
	return 0.5
}

// skipIfShort marks a long search on one goroutine, which the race detector could only slow down.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("a long search")
	}
}
