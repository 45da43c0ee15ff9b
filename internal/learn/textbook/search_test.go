package textbook

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
)

const middlegame = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 b - - 0 9"

func gameAt(t *testing.T, fen, moves string) *chess.Game {
	t.Helper()
	start, err := chess.ParseFEN(fen, chess.Standard)
	if err != nil {
		t.Fatal(err)
	}
	game := chess.NewGame(start)
	for text := range strings.FieldsSeq(moves) {
		m, err := game.Position().ParseMove(text)
		if err != nil {
			t.Fatal(err)
		}
		game.Play(m)
	}
	return game
}

func search(t *testing.T, game *chess.Game, algorithm Algorithm, depth int) ai.Result {
	t.Helper()
	result, err := Search(t.Context(), game, algorithm, depth)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAlphaBetaGivesMinimaxsScoreFromFewerNodes(t *testing.T) {
	for _, fen := range []string{chess.StartFEN, middlegame, "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"} {
		for depth := 2; depth <= 3; depth++ {
			game := gameAt(t, fen, "")
			whole := search(t, game, Minimax, depth)
			for _, algorithm := range []Algorithm{AlphaBeta, Ordered} {
				if got := search(t, game, algorithm, depth); got.Lines[0].Score != whole.Lines[0].Score || got.Nodes >= whole.Nodes {
					t.Errorf("%s at depth %d: %s gave %+v, and minimax %+v", fen, depth, algorithm, got, whole)
				}
			}
		}
	}
}

func TestOrderingSavesNodesWhereThereAreCaptures(t *testing.T) {
	game := gameAt(t, middlegame, "")
	if plain, ordered := search(t, game, AlphaBeta, 3), search(t, game, Ordered, 3); ordered.Nodes >= plain.Nodes {
		t.Errorf("ordering took %d nodes, against %d", ordered.Nodes, plain.Nodes)
	}
}

func TestMinimaxVisitsEveryPositionAndScoresTheEndOfItsLine(t *testing.T) {
	game := gameAt(t, chess.StartFEN, "")
	got := search(t, game, Minimax, 3)
	for _, m := range got.Lines[0].PV {
		game.Play(m)
	}
	if want := -ai.Evaluate(game.Position()); got.Nodes != 1+20+400+8902 || len(game.Moves()) != 3 || got.Lines[0].Score.CP != want {
		t.Errorf("got %+v, want 9,323 nodes and the score %d", got, want)
	}
}

func TestEndingsAreScoredForTheSideToMove(t *testing.T) {
	for _, c := range []struct {
		name, fen, moves string
		want             ai.Score
	}{
		{"the shorter mate", "1Q6/8/8/2R3K1/8/8/8/k7 w", "", ai.Score{Mate: 1}},
		{"mate in two by Black", "3K2R1/n3r3/5P1P/8/n7/pp6/kp6/3Q4 b", "", ai.Score{Mate: 2}},
		{"being mated", "3Q4/8/8/2R3K1/8/8/k7/8 w", "Qb8", ai.Score{Mate: -1}},
		{"a repetition saves the loser", "k7/8/8/8/8/8/8/K5QR w", "Rh2 Kb8 Rh1 Ka8 Rh2 Kb8 Rh1", ai.Score{}},
		{"so does the fiftieth move", "k7/8/8/8/8/8/8/K5QR b - - 99 80", "", ai.Score{}},
		{"and taking the last piece", "kQ6/8/8/8/8/8/8/K7 b", "", ai.Score{}},
	} {
		for _, algorithm := range Algorithms {
			if got := search(t, gameAt(t, c.fen, c.moves), algorithm, 3).Lines[0].Score; got != c.want {
				t.Errorf("%s: %s gave %+v, want %+v", c.name, algorithm, got, c.want)
			}
		}
	}
}

// checkNode holds a recorded node to the definition of the algorithm.
func checkNode(t *testing.T, p chess.Position, n *Node) {
	if n.Branches == 0 {
		return
	}
	tried := n.Children[:n.Branches-n.Skipped]
	nodes, values := int64(1), []Value{}
	for _, child := range tried {
		checkNode(t, p.Play(child.Move), child)
		nodes, values = nodes+child.Nodes, append(values, child.Value)
	}
	backedUp, refuted := slices.Max(values), n.Value >= n.Beta
	if p.Turn() == chess.Black {
		backedUp, refuted = slices.Min(values), n.Value <= n.Alpha
	}
	wasVisited := func(child *Node) bool { return child.Nodes > 0 }
	if len(n.Children) != len(p.LegalMoves()) || n.Nodes != nodes || n.Value != backedUp || !n.child(n.Choice).Best ||
		n.Skipped > 0 && !refuted || slices.ContainsFunc(n.Children[len(tried):], wasVisited) {
		t.Fatalf("in %s, %+v does not follow from the values %v", p.FEN(), n, values)
	}
}

func TestATraceIsTheSearchItself(t *testing.T) {
	game := gameAt(t, "4k3/2p5/3n4/1P6/8/2N5/8/4K3 w", "")
	for _, algorithm := range Algorithms {
		result, root, err := Trace(t.Context(), game, algorithm, 3, View{Levels: 3})
		if err != nil || root.Nodes != search(t, game, algorithm, 3).Nodes || root.Choice != result.Move {
			t.Fatalf("%s gave %+v, %+v and %v", algorithm, result, root, err)
		}
		checkNode(t, *game.Position(), root)

		whole := root.Children[3]
		_, part, err := Trace(t.Context(), game, algorithm, 3, View{Path: []chess.Move{whole.Move}, Levels: 1})
		if err != nil || part.Value != whole.Value || len(part.Children) != len(whole.Children) || part.Children[0].Children != nil {
			t.Errorf("%s: one node alone is %+v, with %v, but in the whole tree %+v", algorithm, part, err, whole)
		}
	}
}

func TestASearchStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Search(ctx, gameAt(t, middlegame, ""), Minimax, ai.MaxDepth); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
