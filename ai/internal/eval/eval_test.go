package eval

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/chessroom/chessroom/chess"
)

func position(t *testing.T, fen string) *chess.Position {
	t.Helper()
	p, err := chess.ParseFEN(fen, chess.Standard)
	if err != nil {
		t.Fatal(err)
	}
	return &p
}

// colorsReversed turns the board over and gives each side the other's men.
func colorsReversed(p *chess.Position) string {
	ranks := strings.Split(strings.Fields(p.FEN())[0], "/")
	slices.Reverse(ranks)
	return strings.Map(otherCase, strings.Join(ranks, "/")) + " " + p.Turn().Other().String()[:1]
}

func otherCase(r rune) rune {
	if unicode.IsUpper(r) {
		return unicode.ToLower(r)
	}
	return unicode.ToUpper(r)
}

func TestEvaluationIsFairAndUnchangedByItsCache(t *testing.T) {
	var plain Evaluator
	cached, random := NewCached(), rand.New(rand.NewPCG(1, 1))
	for game := range 30 {
		p := chess.Start960(31 * game)
		for ply, moves := 0, p.LegalMoves(); ply < 250 && len(moves) > 0; ply, moves = ply+1, p.LegalMoves() {
			p.Apply(moves[random.IntN(len(moves))])
			want := plain.Evaluate(&p)
			if got := cached.Evaluate(&p); got != want {
				t.Fatalf("%s: %d with the cache, %d without", p.FEN(), got, want)
			}
			if got := plain.Evaluate(position(t, colorsReversed(&p))); got != want {
				t.Fatalf("%s: %d, but %d with colors reversed", p.FEN(), want, got)
			}
		}
	}
}

func TestEachTermFavoursTheRightSide(t *testing.T) {
	for name, fen := range map[string]string{
		termMaterial:   "4k3/pppp4/8/8/8/8/PPPP4/3QK3 w",
		termBishopPair: "2b1k1n1/pppp4/8/8/8/8/PPPP4/2B1KB2 w",
		termMobility:   "2b1k3/1p1p4/8/8/3B4/8/1P1P4/4K3 w",
		termPawns:      "4k3/p1p5/p1p5/8/8/1PP5/P2P4/4K3 w",
		termPassed:     "6k1/6pp/P7/8/8/8/6P1/6K1 w",
		termKing:       "r2q1rk1/ppp5/8/6NQ/8/3B4/PPP2PPP/R4RK1 w",
		termThreats:    "4k3/8/2n1r3/3P4/8/8/8/K1N4R b",
	} {
		terms := Explain(position(t, fen))
		term := terms[slices.IndexFunc(terms, func(term Term) bool { return term.Name == name })]
		if term.Sides[chess.White] <= term.Sides[chess.Black]+10 {
			t.Errorf("%s: %+v", fen, term)
		}
	}
}

func TestDrawishEndings(t *testing.T) {
	var e Evaluator
	for name, c := range map[string]struct {
		fen         string
		least, most int
	}{
		"two knights":              {"8/8/4k3/8/8/8/8/KNN5 w", -50, 50},
		"rook against bishop":      {"8/8/4k3/3b4/8/8/8/KR6 w", -50, 120},
		"the wrong bishop":         {"k7/8/8/P7/8/8/8/K1B5 w", -50, 80},
		"the right bishop":         {"k7/8/8/P7/8/8/8/KB6 w", 300, Limit},
		"opposite-colored bishops": {"8/3b4/4k3/8/2P5/1P2B3/1K6/8 w", 0, 200},
		"a rook wins":              {"8/8/4k3/8/8/8/8/KR6 w", 700, Limit},
		"a dozen queens":           {"7k/6pp/8/8/8/8/QQQQQQ2/KQQQQQQ1 b", -Limit, -10000},
	} {
		if got := e.Evaluate(position(t, c.fen)); got < c.least || got > c.most {
			t.Errorf("%s: %d", name, got)
		}
	}
}

func TestTablesCoverEveryWeightInOrder(t *testing.T) {
	for i, table := range Tables {
		if size := TableEnd(i) - table.Start; size <= 0 || table.Row != 0 && size%table.Row != 0 || i == 0 && table.Start != 0 {
			t.Errorf("%s starts at %d and has %d weights", table.Name, table.Start, size)
		}
	}
}
