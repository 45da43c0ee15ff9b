package ai

import (
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/chessroom/chessroom/ai/internal/book"
	"github.com/chessroom/chessroom/ai/internal/nnue"
	"github.com/chessroom/chessroom/chess"
)

func TestVersionFollowsTheEngine(t *testing.T) {
	skipIfShort(t)
	nodes, _, err := Bench(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	weights, err := os.ReadFile("internal/eval/weights.go")
	if err != nil {
		t.Fatal(err)
	}
	if want := fmt.Sprintf("%d-%08x", nodes, crc32.ChecksumIEEE(append(weights, book.Source+nnue.File...))); Version != want {
		t.Errorf("the engine has changed: set Version to %q, and show a match result in the commit", want)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, opts := range []Options{
		{Level: -1}, {Level: MaxLevel + 1}, {Depth: -1}, {Depth: MaxDepth + 1}, {Nodes: -1}, {MoveTime: -1}, {Threads: -1}, {Threads: 257},
		{Depth: 1, Moves: []chess.Move{chess.NullMove}},
	} {
		if _, err := New(1).Search(t.Context(), gameFrom(t, middlegame, ""), opts); err == nil {
			t.Errorf("%+v was accepted", opts)
		}
	}
}

func TestProgressReportsEachDepthWithRankedLines(t *testing.T) {
	var depths []int
	r := mustSearch(t, New(1), gameFrom(t, middlegame, ""), Options{Depth: 7, MultiPV: 3, Progress: func(r Result) {
		depths = append(depths, r.Depth)
		a, b, c := r.Lines[0], r.Lines[1], r.Lines[2]
		if a.Score.CP < b.Score.CP || b.Score.CP < c.Score.CP || a.PV[0] == b.PV[0] || b.PV[0] == c.PV[0] || a.PV[0] == c.PV[0] {
			t.Errorf("depth %d: %+v", r.Depth, r.Lines)
		}
	}})
	if !slices.Equal(depths, []int{1, 2, 3, 4, 5, 6, 7}) || r.Depth != 7 || len(r.Lines) != 3 {
		t.Errorf("reported %v, then %+v", depths, r)
	}
}

func TestMovesRestrictsTheChoice(t *testing.T) {
	g := gameFrom(t, chess.StartFEN, "e4 e5 Nf3 Nc6")
	blunder, _ := g.Position().ParseSAN("Ba6")
	if r := mustSearch(t, New(1), g, Options{Depth: 4, Book: true, Moves: []chess.Move{blunder}}); r.Move != blunder || r.Lines[0].Score.CP > -150 {
		t.Errorf("got %+v", r)
	}
}

func TestNodeLimitIsKept(t *testing.T) {
	if r := mustSearch(t, New(1), gameFrom(t, middlegame, ""), Options{Nodes: 10_000}); r.Nodes < 10_000 || r.Nodes > 10_100 {
		t.Errorf("%d nodes", r.Nodes)
	}
}

// Nodes stand in for time here: a few thousand take a few milliseconds.
func TestACancelledSearchStopsAtOnceWithAMove(t *testing.T) {
	const crowded = "qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w - -"
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for fen, leastDepth := range map[string]int{middlegame: 1, crowded: 0} {
		for _, opts := range []Options{{}, {Depth: MaxDepth}, {Level: 1}} {
			g := gameFrom(t, fen, "")
			r, err := New(1).Search(ctx, g, opts)
			if err != nil || !g.Position().IsLegal(r.Move) || r.Depth < leastDepth || r.Nodes > 3000 {
				t.Errorf("%s with %+v: %+v, %v", fen, opts, r, err)
			}
		}
	}

	ctx, cancel = context.WithCancel(t.Context())
	defer cancel()
	var atCancel int64
	r, err := New(1).Search(ctx, gameFrom(t, middlegame, ""), Options{Progress: func(r Result) {
		if r.Depth == 8 {
			atCancel = r.Nodes
			cancel()
		}
	}})
	if err != nil || r.Depth != 8 || r.Nodes > atCancel+600 {
		t.Errorf("cancelled at %d nodes: %+v, %v", atCancel, r, err)
	}
}

func TestTimeLimitsEndASearch(t *testing.T) {
	for _, opts := range []Options{{Depth: MaxDepth, MoveTime: 20 * time.Millisecond}, {Remaining: 100 * time.Millisecond}, {Remaining: -1}} {
		if r := mustSearch(t, New(1), gameFrom(t, middlegame, ""), opts); r.Depth < 1 || r.Depth >= MaxDepth {
			t.Errorf("%+v reached depth %d", opts, r.Depth)
		}
	}
}

func TestNoLevelPlansToOverstepItsClock(t *testing.T) {
	g := gameFrom(t, middlegame, "")
	for level := range MaxLevel + 1 {
		for _, remaining := range []time.Duration{time.Millisecond, 70 * time.Millisecond, time.Second, time.Hour} {
			for _, opts := range []Options{{}, {Increment: time.Minute}, {MovesToGo: 1}} {
				opts.Level, opts.Remaining = level, remaining
				l := opts.limits(g)
				if l.Time <= 0 || l.Time > remaining/2 || l.Target > l.Time || level == MaxLevel && l.Time > 5*time.Second {
					t.Errorf("%+v may take %v", opts, l.Time)
				}
			}
		}
	}
}

func TestEarlierSearchesChangeNeitherALevelNorADepth(t *testing.T) {
	g, used := gameFrom(t, middlegame, ""), New(4)
	for _, opts := range []Options{{Depth: 6}, {Level: 2, Seed: 1}, {Level: 5, Seed: 1}, {Level: 6, Seed: 1}} {
		mustSearch(t, used, g, Options{Nodes: 30_000})
		got, want := mustSearch(t, used, g, opts), mustSearch(t, New(4), g, opts)
		if got.Nodes != want.Nodes || !reflect.DeepEqual(got.Lines, want.Lines) {
			t.Errorf("%+v: got %+v, want %+v", opts, got, want)
		}
	}
}

func TestKeepGainsFromEarlierSearchesRepeatably(t *testing.T) {
	e, g, opts := New(1), gameFrom(t, middlegame, ""), Options{Depth: 7, Keep: true}
	var nodes [2][2]int64
	for run := range nodes {
		e.Clear()
		nodes[run] = [2]int64{mustSearch(t, e, g, opts).Nodes, mustSearch(t, e, g, opts).Nodes}
	}
	if nodes[0] != nodes[1] || nodes[0][1] >= nodes[0][0] {
		t.Errorf("two runs of two searches took %v nodes", nodes)
	}
}

func TestPauseIsCalledOftenAndChangesNothing(t *testing.T) {
	g, pauses := gameFrom(t, middlegame, ""), 0
	got := mustSearch(t, New(1), g, Options{Nodes: 20_000, Pause: func() { pauses++ }})
	if want := mustSearch(t, New(1), g, Options{Nodes: 20_000}); pauses < 30 || !reflect.DeepEqual(got.Lines, want.Lines) {
		t.Errorf("after %d pauses got %+v, want %+v", pauses, got, want)
	}
}

func TestAWeakLevelLeavesNothingBehindForAStrongOne(t *testing.T) {
	g, used, opts := gameFrom(t, middlegame, ""), New(1), Options{Nodes: 5000}
	mustSearch(t, used, g, Options{Level: 5})
	if got, want := mustSearch(t, used, g, opts), mustSearch(t, New(1), g, opts); !reflect.DeepEqual(got.Lines, want.Lines) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSearchAllocatesNothingPerNode(t *testing.T) {
	e, g := New(1), gameFrom(t, middlegame, "")
	if n := testing.AllocsPerRun(1, func() {
		if _, err := e.Search(t.Context(), g, Options{Nodes: 50_000}); err != nil {
			t.Error(err)
		}
	}); n > 10 {
		t.Errorf("%v allocations", n)
	}
}

func TestDrawsByRuleAreSeen(t *testing.T) {
	const queenDown = "6k1/5ppp/5n2/8/8/8/Q4PPP/6K1 w - -"
	for _, c := range []struct {
		name, fen, moves string
		drawn            bool
	}{
		{"a third occurrence saves the game", queenDown, "Qb2 Nd7 Qa2 Nf6 Qb2 Nd7 Qa2", true},
		{"a second does not", queenDown, "Qb2 Nd7 Qa2", false},
		{"the fifty-move rule comes first", "8/8/8/4k3/8/8/8/KQ6 w - - 97 90", "", true},
		{"a pawn move avoids it", "8/8/8/4k3/8/8/P7/KQ6 w - - 99 90", "", false},
		{"perpetual check", "6k1/6p1/8/7Q/8/1r6/q1r3PP/7K w - -", "", true},
		{"a knight cannot mate", "8/8/8/4k3/8/8/8/KN6 w - -", "", true},
	} {
		if score := mustSearch(t, New(1), gameFrom(t, c.fen, c.moves), Options{Depth: 9}).Lines[0].Score; (score == Score{}) != c.drawn {
			t.Errorf("%s: got %+v", c.name, score)
		}
	}
}

func TestChess960GamesArePlayedToTheEnd(t *testing.T) {
	skipIfShort(t)
	castled, play := false, searcher(t, New(1), Options{Level: 4, Book: true})
	for n := 0; !castled && n < 960; n += 97 {
		g := chess.NewGame(chess.Start960(n))
		playOut(g, play, play)
		castled = slices.ContainsFunc(g.Moves(), chess.Move.IsCastling)
	}
	if !castled {
		t.Error("nobody castled")
	}
}

func TestExplainAddsUpToEvaluate(t *testing.T) {
	for _, fen := range append([]string{"8/8/8/4k3/8/8/8/KR6 b - -", "8/3b4/4k3/8/2P5/1P2B3/1K6/8 w - -"}, benchPositions...) {
		p, sum := gameFrom(t, fen, "").Position(), 0
		for _, term := range Explain(p) {
			sum += term.White - term.Black
		}
		if p.Turn() == chess.Black {
			sum = -sum
		}
		if sum != Evaluate(p) {
			t.Errorf("%s: %v adds up to %d, not %d", fen, Explain(p), sum, Evaluate(p))
		}
	}
}

// BenchmarkStop measures how long a search goes on after its context has ended.
func BenchmarkStop(b *testing.B) {
	e, g := New(16), gameFrom(b, middlegame, "")
	var delays []time.Duration
	for b.Loop() {
		ctx, cancel := context.WithCancel(b.Context())
		cancelled := make(chan time.Time, 1)
		time.AfterFunc(10*time.Millisecond, func() {
			cancelled <- time.Now()
			cancel()
		})
		if _, err := e.Search(ctx, g, Options{}); err != nil {
			b.Fatal(err)
		}
		delays = append(delays, time.Since(<-cancelled))
	}
	slices.Sort(delays)
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(delays[len(delays)-1].Seconds()*1000, "worst-ms")
}
