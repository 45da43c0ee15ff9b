package chess

import (
	"slices"
	"testing"
)

func TestGeneratingAndPlayingAllocateNothing(t *testing.T) {
	p := mustParse(t, kiwipete, Standard)
	if n := testing.AllocsPerRun(10, func() {
		var buf [MaxMoves]Move
		for _, m := range p.AppendLegalMoves(buf[:0]) {
			if next := p.Play(m); next.Turn() != Black {
				t.Error("the turn did not pass")
			}
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestNoisyAndQuietMovesMakeUpTheLegalOnes(t *testing.T) {
	visitRandomGames(t, 40, func(p *Position) {
		noisy, all := p.AppendNoisyMoves(nil), p.LegalMoves()
		both := p.AppendQuietMoves(slices.Clone(noisy))
		for i, m := range both {
			if isNoisy := p.Captured(m) != NoPieceType || m.Promotion() != NoPieceType; isNoisy != (i < len(noisy)) {
				t.Fatalf("%s: %s is in the wrong list", p.FEN(), m)
			}
		}
		slices.Sort(both)
		slices.Sort(all)
		if !slices.Equal(both, all) {
			t.Fatalf("%s: got %v, want %v", p.FEN(), both, all)
		}
	})
}

func TestIsLegalJudgesEveryNumber(t *testing.T) {
	visited := 0
	visitRandomGames(t, 24, func(p *Position) {
		if visited++; visited%100 != 0 && p.enPassant == NoSquare && (!p.InCheck() || visited%10 != 0) {
			return
		}
		var accepted []Move
		for n := range 1 << 16 {
			if p.IsLegal(Move(n)) {
				accepted = append(accepted, Move(n))
			}
		}
		if want := slices.Sorted(slices.Values(p.LegalMoves())); !slices.Equal(accepted, want) {
			t.Fatalf("%s: accepted %v, want %v", p.FEN(), accepted, want)
		}
	})
}

func TestThePositionWithTheMostMoves(t *testing.T) {
	p := mustParse(t, "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1", Standard)
	if n := len(p.LegalMoves()); n != 218 {
		t.Errorf("%d moves, want 218", n)
	}
}

func TestEnPassant(t *testing.T) {
	for _, c := range []struct {
		name, fen, moves, capture string
		legal                     bool
	}{
		{"at once", StartFEN, "e4 a6 e5 d5", "e5d6", true},
		{"not a move later", StartFEN, "e4 a6 e5 d5 a3 a5", "e5d6", false},
		{"not after two single steps", StartFEN, "e4 d6 e5 d5", "e5d6", false},
		{"not if both pawns shield the king", "4k3/2p5/8/KP5r/8/8/8/8 b - - 0 1", "c5", "b5c6", false},
		{"along a pin", "4k2b/5p2/8/4P3/8/8/8/K7 b - - 0 1", "f5", "e5f6", true},
		{"out of the pawn's check", "4k3/2p5/8/1P6/3K4/8/8/8 b - - 0 1", "c5+", "b5c6", true},
		{"not out of a discovered check", "4k3/r1p4K/8/1P6/8/8/8/8 b - - 0 1", "c5+", "b5c6", false},
	} {
		if _, err := played(t, c.fen, c.moves).Position().ParseUCI(c.capture); (err == nil) != c.legal {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

func TestNullMovePassesTheTurn(t *testing.T) {
	p := played(t, StartFEN, "e4 a6 e5 d5").Position()
	want := mustParse(t, "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR b KQkq - 1 3", Standard)
	if got := p.Play(NullMove); got != want {
		t.Errorf("got %s", got.FEN())
	}
	if p.IsLegal(NullMove) || p.SAN(NullMove) != "--" || p.UCI(NullMove) != "0000" {
		t.Errorf("legal: %t, written %s and %s", p.IsLegal(NullMove), p.SAN(NullMove), p.UCI(NullMove))
	}
}
