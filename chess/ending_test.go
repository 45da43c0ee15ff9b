package chess

import (
	"slices"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/shareddata"
)

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		name, fen, moves string
		want             Ending
	}{
		{"fool's mate", StartFEN, "f3 e5 g4 Qh4", Checkmate},
		{"stalemate", "7k/8/5K2/8/8/8/8/6Q1 w - -", "Qg6", Stalemate},
		{"the last piece is taken", "7k/8/8/8/8/8/r7/K7 w - -", "Kxa2", Insufficient},
		{"bishops on one color", "5b1k/8/8/8/8/8/8/K1B5 w - -", "", Insufficient},
		{"bishops on both colors", "4b2k/8/8/8/8/8/8/K1B5 w - -", "", Ongoing},
		{"two knights", "7k/8/8/8/8/8/8/KNN5 w - -", "", Ongoing},
		{"the start counts as an occurrence", StartFEN, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", Threefold},
		{"a usable en passant square makes a difference", StartFEN, "e4 a6 e5 d5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", Ongoing},
		{"the hundredth ply", "7k/8/8/8/8/8/P7/KR6 w - - 99 80", "Rb2", Fifty},
		{"a pawn move resets the count", "7k/8/8/8/8/8/P7/KR6 w - - 99 80", "a3", Ongoing},
	} {
		if got := played(t, c.fen, c.moves).Ending(); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestEndingsSuite(t *testing.T) {
	for _, row := range shareddata.Rows(t, "endings.tsv") {
		if got := played(t, row[0], row[1]).Ending(); got.String() != row[2] {
			t.Errorf("%v: got %s", row, got)
		}
	}
}

func TestWhiteCanMate(t *testing.T) {
	for board, want := range map[string]bool{
		"7k/7q/8/8/8/8/8/K7":   false,
		"7k/8/8/8/8/8/P7/K7":   true,
		"7k/7q/8/8/8/8/8/KN6":  false,
		"7k/7r/8/8/8/8/8/KN6":  true,
		"7k/7r/8/8/8/8/8/K1B5": false,
		"7k/7p/8/8/8/8/8/K1B5": true,
	} {
		if p := mustParse(t, board+" w", Standard); p.CanMate(White) != want {
			t.Errorf("%s: want %t", board, want)
		}
	}
}

func TestFlagSuite(t *testing.T) {
	for _, row := range shareddata.Rows(t, "flag.tsv") {
		var flagged Color
		if err := flagged.UnmarshalText([]byte(row[1])); err != nil {
			t.Fatal(err)
		}
		if p := mustParse(t, row[0], Standard); p.CanMate(flagged.Other()) != (row[2] == "win") {
			t.Errorf("wrong verdict: %v", row)
		}
	}
}

func TestUndoCloneAndPlayingOn(t *testing.T) {
	g := played(t, StartFEN, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8")
	drawn := g.Clone()
	e4, _ := g.Position().ParseSAN("e4")
	if g.Play(e4); g.Ending() != Ongoing || drawn.Ending() != Threefold {
		t.Errorf("playing on gave %s, and its clone %s", g.Ending(), drawn.Ending())
	}
	if g.Undo(); *g.Position() != *drawn.Position() || !slices.Equal(g.Keys(), drawn.Keys()) || g.Ending() != Threefold {
		t.Errorf("undoing gave %s", g.Position().FEN())
	}
	for range 20 {
		g.Undo()
	}
	if g.Play(e4); g.Start() != Start() || len(g.Moves()) != 1 || drawn.Moves()[0] == e4 {
		t.Errorf("after undoing everything: %v, and its clone %v", g.Moves(), drawn.Moves())
	}
}
