package puzzle

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
)

func newPuzzle(t *testing.T, fen, solution string) Puzzle {
	t.Helper()
	start := must(chess.ParseFEN(fen, chess.Standard))
	p, err := New(start, chess.NoMove, must(ParseMoves(start, strings.Fields(solution))))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestJudge(t *testing.T) {
	inTwo := newPuzzle(t, "1r4k1/5ppp/8/8/8/8/4RPPP/4R1K1 w", "Re8 Rxe8 Rxe8")
	twoWays := newPuzzle(t, "6k1/5ppp/8/8/8/8/8/RR2K3 w", "Ra8")
	roundabout := newPuzzle(t, "6k1/5ppp/8/8/8/8/8/RR2K3 w", "Ra2 Kh8 Ra8")
	cases := []struct {
		name          string
		puzzle        Puzzle
		step          int
		move          string
		right, solved bool
		err           error
	}{
		{"the first move", inTwo, 0, "e2e8", true, false, nil},
		{"the last move, in SAN", inTwo, 1, "Rxe8#", true, true, nil},
		{"another move", inTwo, 0, "h3", false, false, nil},
		{"another mate", twoWays, 0, "Rb8", true, true, nil},
		{"a mate sooner than the solution's", roundabout, 0, "Rb8", true, true, nil},
		{"an illegal move", inTwo, 0, "e1e8", false, false, chess.ErrIllegalMove},
		{"a step past the end", inTwo, 2, "h3", false, false, ErrNoSuchStep},
		{"a step before the start", inTwo, -1, "h3", false, false, ErrNoSuchStep},
	}
	for _, c := range cases {
		v, err := c.puzzle.Judge(c.step, c.move)
		if !errors.Is(err, c.err) || v.Right != c.right || v.Solved != c.solved || (v.Reply != chess.NoMove) != (c.right && !c.solved) {
			t.Errorf("%s: right %t, solved %t, reply %v, error %v", c.name, v.Right, v.Solved, v.Reply, err)
		}
	}
}

// Stored progress holds ids, so this one must never change.
func TestAnIDDependsOnlyOnWhatTheSolverFaces(t *testing.T) {
	const want = "p0114e3e8d2a2"
	led, _, _ := ReadCSV(strings.NewReader(foolsRow), 1)
	bare := newPuzzle(t, "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 7 40", "d5")
	if led[0].ID != want || bare.ID != want {
		t.Errorf("got %s and %s, want %s", led[0].ID, bare.ID, want)
	}
}

func TestAThemeIsGivenOnlyWhereTheSolutionShowsIt(t *testing.T) {
	cases := []struct {
		name, fen, solution string
		want                []Theme
	}{
		{"behind the pawns", "6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8", []Theme{MateIn1, BackRankMate}},
		{"the king is cut off, and not shut in", "6k1/8/6K1/8/8/8/8/R7 w", "Ra8", []Theme{MateIn1}},
		{"a free knight", "4k3/8/8/n7/8/8/8/R3K3 w", "Rxa5", []Theme{HangingPiece}},
		{"a defended queen", "4k3/8/1p6/q7/8/8/8/R5K1 w", "Rxa5", nil},
		{"a fork that wins", "r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7 Kd7 Nxa8", []Theme{Fork}},
		{"a fork that takes nothing", "r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7 Kd7 Nb5", nil},
		{"a skewer", "8/8/8/q3k3/8/8/8/1K5R w", "Rh5 Kd4 Rxa5", []Theme{Skewer}},
		{"a skewer that only trades", "8/r1k5/7R/8/8/8/8/6K1 w", "Rh7 Kb6 Rxa7", nil},
		{"a pinned knight is attacked again", "4k3/8/3p4/4n3/8/8/5P2/4R1K1 w", "f4 d5 fxe5", []Theme{Pin}},
		{"a queen is pinned", "4k3/8/8/4q3/8/8/5K2/R7 w", "Re1 Qxe1 Kxe1", []Theme{Pin}},
		{"an uncovered rook", "3q2k1/8/8/8/8/3B4/8/3R2K1 w", "Bh7 Kxh7 Rxd8", []Theme{DiscoveredAttack}},
		{"a new queen", "8/P7/7k/8/8/8/8/K7 w", "a8=Q", []Theme{Promotion}},
	}
	for _, c := range cases {
		if got := newPuzzle(t, c.fen, c.solution).Themes; !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestTheBuiltInSetIsLargeVariedAndMostlyEasy(t *testing.T) {
	const least, leastOfATheme, easyBelow = 3000, 50, 1200
	all, counts := BuiltIn(), map[Theme]int{}
	for i, p := range all {
		if found, _ := Find(p.ID); found.FEN != p.FEN || p.Rating == 0 || i > 0 && p.Rating < all[i-1].Rating {
			t.Errorf("%s is unrated, out of order, or there twice", p.ID)
		}
		for _, theme := range p.Themes {
			counts[theme]++
		}
	}
	if len(all) < least || all[len(all)*2/3].Rating >= easyBelow {
		t.Errorf("of %d puzzles, two thirds reach %d", len(all), all[len(all)*2/3].Rating)
	}
	for _, theme := range Themes() {
		if counts[theme] < leastOfATheme {
			t.Errorf("only %d puzzles show %s", counts[theme], theme)
		}
	}
	var written strings.Builder
	if err := WriteCSV(&written, all); err != nil || written.String() != builtInCSV {
		t.Errorf("builtin.csv has ids or themes that the rules do not give (error: %v)", err)
	}
}
