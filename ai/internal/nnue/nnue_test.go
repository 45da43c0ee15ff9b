package nnue

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/chessroom/chessroom/chess"
)

func randomVector(random *rand.Rand, spread int) (v Vector) {
	for i := range v {
		v[i] = int16(random.IntN(2*spread) - spread)
	}
	return v
}

func TestAssemblyGivesTheSameBitsAsPlainGo(t *testing.T) {
	if !hasVectors {
		t.Skip("this processor runs no assembly")
	}
	random, weights := rand.New(rand.NewPCG(1, 1)), new([Inputs]Vector)
	inputs := func(count int) (list []uint16) {
		for range count {
			list = append(list, uint16(random.IntN(Inputs)))
		}
		return list
	}
	// The widest numbers overflow at every step.
	for _, spread := range []int{OutputOne, 2 * HiddenOne, 1 << 15} {
		for i := range weights {
			weights[i] = randomVector(random, spread)
		}
		for turn := range 33 * 3 {
			src, on, off := randomVector(random, spread), inputs(turn/3), inputs(turn%3)
			var got, want Vector
			accumulate(&got, &src, weights, on, off)
			if accumulatePlain(&want, &src, weights, on, off); got != want {
				t.Fatalf("spread %d: the sums with %v and without %v differ", spread, on, off)
			}
			output := (*[2]Vector)(weights[turn:])
			if got, want := activate(&src, &want, output), activatePlain(&src, &want, output); got != want {
				t.Fatalf("spread %d: activate gave %d, want %d", spread, got, want)
			}
		}
	}
}

func TestUpdatedSumsAreThoseMadeAnew(t *testing.T) {
	n, random, met := BuiltIn(), rand.New(rand.NewPCG(2, 2)), map[string]bool{}
	starts := []chess.Position{
		parse(t, "r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6"),
		parse(t, "2rk4/8/8/8/8/8/8/5KR1 w Gc"), // Castling swaps king and rook.
		parse(t, "1rk5/8/8/8/8/8/8/6KR w Hb"),  // Castling moves only the rook.
		chess.Start960(77),
	}
	for _, p := range starts {
		var sums, got, want Sums
		n.Refresh(&sums, &p)
		for ply, moves := 0, p.LegalMoves(); ply < 60 && len(moves) > 0; ply, moves = ply+1, p.LegalMoves() {
			if !p.InCheck() {
				moves = append(moves, chess.NullMove)
			}
			for _, m := range moves {
				next := p.Play(m)
				n.Update(&got, &next, &sums, &p)
				if n.Refresh(&want, &next); got != want {
					t.Fatalf("%s after %s", p.FEN(), m)
				}
				met["castling"] = met["castling"] || m.IsCastling()
				met["en passant"] = met["en passant"] || m.IsEnPassant()
				met["promotion"] = met["promotion"] || m.Promotion() != chess.NoPieceType
			}
			p.Apply(moves[random.IntN(len(moves))])
			n.Refresh(&sums, &p)
		}
	}
	if !met["castling"] || !met["en passant"] || !met["promotion"] {
		t.Errorf("the games lacked a kind of move: %v", met)
	}
}

func parse(t testing.TB, fen string) chess.Position {
	t.Helper()
	p, err := chess.ParseFEN(fen, chess.Chess960)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func evaluate(t *testing.T, fen string) int {
	t.Helper()
	p, sums := parse(t, fen), new(Sums)
	BuiltIn().Refresh(sums, &p)
	return BuiltIn().Evaluate(sums, &p)
}

func TestNeitherColorNorWingIsFavored(t *testing.T) {
	const board = "2r2rk1/1b2qp1p/p3p1p1/1p1nN3/3P4/P2B3Q/1P3PPP/1KR1R3"
	ranks, squares := strings.Split(board, "/"), []rune(board)
	slices.Reverse(ranks)
	slices.Reverse(squares)
	otherColor := func(letter rune) rune {
		if unicode.IsUpper(letter) {
			return unicode.ToLower(letter)
		}
		return unicode.ToUpper(letter)
	}
	want := evaluate(t, board+" w")
	for _, turned := range []string{strings.Join(ranks, "/"), string(squares)} {
		if got := evaluate(t, strings.Map(otherColor, turned)+" b"); got != want {
			t.Errorf("%s: got %d, want %d", turned, got, want)
		}
	}
}

func TestLeadsAreRankedInCentipawns(t *testing.T) {
	const white = "/8/8/8/8/PPPPPPPP/RNBQKBNR w"
	for _, c := range []struct {
		black       string
		least, most int
	}{
		{"rnbqkbnr/pppppppp", 0, 70},
		{"rnbqkbnr/ppppp1pp", 70, 250},
		{"r1bqkbnr/pppppppp", 300, 600},
		{"rnb1kbnr/pppppppp", 600, 1500},
	} {
		if got := evaluate(t, c.black+white); got < c.least || got > c.most {
			t.Errorf("against %s: got %d, want %d to %d", c.black, got, c.least, c.most)
		}
	}
}

func TestTheFileIsOneSmallNetwork(t *testing.T) {
	if len(File) != binary.Size(BuiltIn()) || len(File) >= 2_000_000 {
		t.Errorf("the file has %d bytes, and a network %d", len(File), binary.Size(BuiltIn()))
	}
}

// BenchmarkKernels times what a quiet move and its evaluation cost.
func BenchmarkKernels(b *testing.B) {
	n, sums, on, off := BuiltIn(), new([2]Sums), []uint16{20}, []uint16{12}
	run := func(name string, accumulate func(_, _ *Vector, _ *[Inputs]Vector, _, _ []uint16), activate func(_, _ *Vector, _ *[2]Vector) int32) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				accumulate(&sums[1][0], &sums[0][0], &n.Input, on, off)
				accumulate(&sums[1][1], &sums[0][1], &n.Input, on, off)
				activate(&sums[1][0], &sums[1][1], &n.Output[0])
			}
		})
	}
	run("chosen", accumulate, activate)
	run("plain", accumulatePlain, activatePlain)
}
