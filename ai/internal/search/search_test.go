package search

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/chessroom/chessroom/chess"
)

func TestExchangeValues(t *testing.T) {
	for _, c := range []struct {
		name, fen, move string
		want            int
	}{
		{"a free pawn", "4k3/8/8/3p4/8/8/8/3RK3 w", "Rxd5", 100},
		{"a defended pawn", "4k3/8/4p3/3p4/8/8/8/3RK3 w", "Rxd5", -450},
		{"a battery", "3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", 100},
		{"a battery against a battery", "3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "Rxd5", -450},
		{"a king cannot take a defended man", "4k3/3p4/8/8/8/8/3R4/3RK3 w", "Rxd7", 100},
		{"a king can take another", "4k3/3p4/8/8/8/8/8/3RK3 w", "Rxd7", -450},
		{"a quiet move to an attacked square", "4k3/8/4p3/8/8/2N5/8/4K3 w", "Nd5", -350},
		{"en passant opens the file", "3rk3/8/8/3pP3/8/8/8/3RK3 w - d6", "exd6", 100},
		{"a promotion that is taken", "r3k3/2P5/8/8/8/8/8/4K3 w", "c8=Q", -100},
		{"castling", "4k3/8/8/8/8/8/8/4K2R w K", "O-O", 0},
	} {
		p, err := chess.ParseFEN(c.fen, chess.Standard)
		if err != nil {
			t.Fatal(err)
		}
		m, err := p.ParseSAN(c.move)
		if err != nil || !ExchangeWins(&p, m, c.want) || ExchangeWins(&p, m, c.want+1) {
			t.Errorf("%s is not worth %d (%v)", c.name, c.want, err)
		}
	}
}

func TestPickerGivesEachLegalMoveOnceWhateverItIsTold(t *testing.T) {
	s, random := New(1), rand.New(rand.NewPCG(1, 1))
	f := &s.frames[0]
	f.followUps = [2]*byPieceAndSquare{s.history.noMove(), s.history.noMove()}
	for game := range 10 {
		f.pos = chess.Start960(game)
		hints := []chess.Move{chess.NoMove} // From this and earlier positions, so some are illegal.
		for ply, want := 0, f.pos.LegalMoves(); ply < 200 && len(want) > 0; ply, want = ply+1, f.pos.LegalMoves() {
			hints = append(hints[max(0, len(hints)-40):], want...)
			f.killer = hints[random.IntN(len(hints))]
			moves := picker{hash: hints[random.IntN(len(hints))]}
			var got []chess.Move
			for m := moves.pick(f, &s.history); m != chess.NoMove; m = moves.pick(f, &s.history) {
				got = append(got, m)
			}
			slices.Sort(got)
			if slices.Sort(want); !slices.Equal(got, want) {
				t.Fatalf("%s: got %v, want %v", f.pos.FEN(), got, want)
			}
			f.pos.Apply(want[random.IntN(len(want))])
		}
	}
}

func TestTableCountsMatesFromTheirPosition(t *testing.T) {
	table := newTable(1)
	table.store(42, chess.NoMove, mate-7, 0, 3, 4, exact, false)
	if e := table.probe(42); e.scoreAt(2) != mate-5 || MateIn(e.scoreAt(2)) != 3 || MateIn(4-mate) != -2 {
		t.Errorf("got %+v", e)
	}
}

func TestTableGivesUpShallowAndOldEntriesFirst(t *testing.T) {
	table := newTable(1)
	// Small keys share the first bucket.
	for key, depth := range []int{9, 2, 8, 7, 3} {
		table.store(uint64(key+1), chess.NoMove, 0, 0, depth, 0, exact, false)
	}
	if table.probe(2).depth != 0 || table.probe(1).depth != 9 || table.probe(5).depth != 3 {
		t.Errorf("got %+v", table.buckets[0])
	}
	table.advance()
	table.advance()
	table.store(6, chess.NoMove, 0, 0, 1, 0, exact, false)
	table.store(7, chess.NoMove, 0, 0, 1, 0, exact, false)
	if table.probe(6).depth != 1 || table.probe(7).depth != 1 || table.probe(1).depth != 9 {
		t.Errorf("got %+v", table.buckets[0])
	}
}

func TestHelpersFillTheSharedTableAndTheirNodesCount(t *testing.T) {
	const nodes = 20_000
	s := New(1)
	// The first thread stands still after its first depth, until the others have spent the nodes.
	r := s.Search(t.Context(), chess.NewGame(chess.Start()), Limits{Threads: 3, Nodes: nodes, Progress: func(Result) {
		for s.allNodes() < nodes {
			runtime.Gosched()
		}
	}})
	next := s.frames[0].pos.Play(r.Lines[0].Moves[0])
	if known := s.table.probe(next.Key()); r.Depth != 1 || r.Nodes < nodes || known.depth == 0 {
		t.Errorf("got %+v, and the table has %+v", r, known)
	}
}

func TestTableIgnoresASlotThatTwoThreadsWrote(t *testing.T) {
	table := newTable(1)
	table.store(1, chess.NoMove, 10, 0, 5, 0, exact, false)
	table.store(2, chess.NoMove, 20, 0, 6, 0, exact, false)
	b := &table.buckets[0]
	b[0].data, b[1].data = b[1].data, b[0].data
	if one, two := table.probe(1), table.probe(2); one.bound() != 0 || two.bound() != 0 {
		t.Errorf("got %+v and %+v", one, two)
	}
}
