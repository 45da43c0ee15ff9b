package ai

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/dev/shareddata"
)

func TestScenarios(t *testing.T) {
	e := New(1)
	for _, c := range []struct {
		fen     string
		mate    int
		answers string
	}{
		{"8/5K1k/8/8/8/8/8/6Q1 w - - 0 1", 1, "g1g7 g1h1 g1h2"},
		{"8/8/8/8/k7/8/1R3K2/1R6 w - - 0 1", 1, "b1a1 b2a2"},
		{"1Q6/8/8/2R3K1/8/8/8/k7 w - - 0 1", 1, "c5a5"},
		{"6k1/r4Qpp/8/8/8/4K3/8/8 b - - 0 1", 0, "a7f7 g8f7"},
		{"3Q4/8/8/2R3K1/8/8/k7/8 w - - 0 1", 2, "c5b5 d8b6 d8b8"},
		{"8/8/8/8/8/7k/4KR2/6R1 w - - 0 1", 2, "e2d1 e2d2 e2d3 e2e1 e2e3 e2f1 e2f3 f2g2 g1g6 g1g7 g1g8"},
		{"3K2R1/n3r3/5P1P/8/n7/pp6/kp6/3Q4 b - - 0 1", 2, "a7c6"},
		// Mate on the hundredth ply is no draw (PGG106/Alexandria#213).
		{"4Q3/8/1p4pk/1PbB1p1p/7P/p3P1PK/P3qP2/8 w - - 99 88", 1, "e8h8"},
	} {
		settings := []Options{{Depth: 3}, {Depth: 4}, {Depth: 8}, {Level: 4}, {Level: 5}, {Level: 6}, {Level: 7}, {Level: 8, Nodes: 5000}}
		if c.mate < 2 {
			settings = append(settings, Options{Depth: 1}, Options{Level: 1}, Options{Level: 2}, Options{Level: 3})
		}
		for _, opts := range settings {
			g := gameFrom(t, c.fen, "")
			r := mustSearch(t, e, g, opts)
			if !strings.Contains(c.answers, g.Position().UCI(r.Move)) || c.mate > 0 && r.Lines[0].Score != (Score{Mate: c.mate}) {
				t.Errorf("%s with %+v: got %s, %+v", c.fen, opts, r.Move, r.Lines[0].Score)
			}
		}
	}
}

func TestScenarioWithoutAWhiteKingIsRefused(t *testing.T) {
	if _, err := chess.ParseFEN("2k2R2/1b1p4/3B2r1/8/4q3/6p1/ppp5/1k1r4 b - - 0 1", chess.Standard); !errors.Is(err, chess.ErrBadPosition) {
		t.Errorf("got %v", err)
	}
}

func TestAFinishedGameIsRefused(t *testing.T) {
	for _, fen := range []string{"R5k1/5ppp/8/8/8/8/8/4K3 b - -", "7k/8/5KQ1/8/8/8/8/8 b - -"} {
		if _, err := New(1).Search(t.Context(), gameFrom(t, fen, ""), Options{Depth: 1}); !errors.Is(err, ErrGameOver) {
			t.Errorf("%s: %v", fen, err)
		}
	}
}

func TestShortMatesAreFoundAtTheirExactDepth(t *testing.T) {
	skipIfShort(t)
	e := New(1)
	for _, line := range shareddata.Lines(t, "mates.epd") {
		fen, rest, _ := strings.Cut(line, " dm ")
		moves, err := strconv.Atoi(rest[:1])
		if err != nil {
			t.Fatal(err)
		}
		if moves > 3 {
			continue
		}
		g := gameFrom(t, fen, "")
		best := mustSearch(t, e, g, Options{Depth: 2*moves - 1}).Lines[0]
		for _, m := range best.PV {
			g.Play(m)
		}
		if best.Score.Mate != moves || len(best.PV) != 2*moves-1 || g.Ending() != chess.Checkmate {
			t.Errorf("%s: got %+v", line, best)
		}
	}
}

// plainMate is the textbook answer: the plies until the side to move mates (positive) or is mated
// (negative), plus one, or 0 if neither is forced within depth.
func plainMate(p chess.Position, depth int) int {
	moves := p.LegalMoves()
	if len(moves) == 0 && p.InCheck() {
		return -1
	}
	if depth == 0 || len(moves) == 0 {
		return 0
	}
	var wins, losses []int
	for _, m := range moves {
		if reply := plainMate(p.Play(m), depth-1); reply < 0 {
			wins = append(wins, 1-reply)
		} else if reply > 0 {
			losses = append(losses, reply+1)
		}
	}
	switch {
	case len(wins) > 0:
		return slices.Min(wins)
	case len(losses) == len(moves):
		return -slices.Max(losses)
	}
	return 0
}

func TestPruningHidesNoMateForEitherSide(t *testing.T) {
	skipIfShort(t)
	e, random, mates := New(1), rand.New(rand.NewPCG(5, 5)), map[int]int{}
	for range 25 {
		g := gameFrom(t, "6k1/5p1p/8/8/8/8/1R6/K1R5 w - -", "")
		for ply := 0; ply < 10 && g.Ending() == chess.Ongoing; ply++ {
			p := *g.Position()
			depth := 3 + int(p.Turn())
			for _, line := range mustSearch(t, e, g, Options{Depth: depth, MultiPV: chess.MaxMoves}).Lines {
				if reply := plainMate(p.Play(line.PV[0]), depth-1); reply != 0 {
					want := (1 - reply) / 2
					if reply > 0 {
						want = -reply / 2
					}
					if mates[want]++; line.Score.Mate != want {
						t.Fatalf("%s: %+v should be mate in %d", p.FEN(), line, want)
					}
				}
			}
			moves := p.LegalMoves()
			g.Play(moves[random.IntN(len(moves))])
		}
	}
	if mates[2] == 0 || mates[-2] == 0 {
		t.Errorf("the positions held too few kinds of mate: %v", mates)
	}
}

func TestStrongLevelsMateALoneKing(t *testing.T) {
	skipIfShort(t)
	attackers := []Options{{Level: 6}}
	if os.Getenv("CHESSROOM_SLOW") != "" {
		attackers = append(attackers, Options{Level: 7}, Options{Level: 8, Nodes: 200_000})
	}
	for _, fen := range []string{
		"8/8/8/4k3/8/8/8/KQ6 w - -",
		"8/8/8/4k3/8/8/8/KR6 w - -",
		"8/8/8/4k3/8/8/8/KBB5 w - -",
	} {
		for _, opts := range attackers {
			g := gameFrom(t, fen, "")
			if playOut(g, searcher(t, New(1), opts), searcher(t, New(1), Options{Nodes: 20_000})) != 1 {
				t.Errorf("%s at level %d: %s after %d plies", fen, opts.Level, g.Ending(), len(g.Moves()))
			}
		}
	}
}

func TestTheNetworkFinishesWonEndings(t *testing.T) {
	skipIfShort(t)
	for _, fen := range []string{
		"8/8/8/4k3/8/8/8/KQ6 w - -",
		"8/8/8/4k3/8/8/8/KR6 w - -",
		"8/8/8/4k3/8/8/8/KRR5 w - -",
		"8/8/4k3/8/4K3/8/4P3/8 w - -",
		"8/pp6/4k3/8/8/8/PPP5/KRRQB3 w - -",
		"8/5pp1/4k3/8/8/8/8/KQ6 w - -",
	} {
		g := gameFrom(t, fen, "")
		if playOut(g, searcher(t, New(1), Options{Level: 8, Nodes: 20_000}), searcher(t, New(1), Options{Nodes: 5000})) != 1 {
			t.Errorf("%s: %s after %d plies", fen, g.Ending(), len(g.Moves()))
		}
	}
}
