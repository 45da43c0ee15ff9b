package chess

import (
	"strings"
	"testing"
)

func TestCastling(t *testing.T) {
	for _, c := range []struct {
		name     string
		variant  Variant
		fen, uci string
		after    string // The first rank, or "" if the move is illegal.
	}{
		{"kingside", Standard, "4k3/8/8/8/8/8/8/R3K2R w KQ -", "e1g1", "R4RK1"},
		{"queenside", Standard, "4k3/8/8/8/8/8/8/R3K2R w KQ -", "e1c1", "2KR3R"},
		{"king takes rook needs the right", Standard, "4k3/8/8/8/8/8/8/R3K2R w Q -", "e1h1", ""},
		{"not without the right", Standard, "4k3/8/8/8/8/8/8/R3K2R w Q -", "e1g1", ""},
		{"not out of check", Standard, "4r1k1/8/8/8/8/8/8/4K2R w K -", "e1g1", ""},
		{"not through check", Standard, "4kr2/8/8/8/8/8/8/4K2R w K -", "e1g1", ""},
		{"not into check", Standard, "4k1r1/8/8/8/8/8/8/4K2R w K -", "e1g1", ""},
		{"the rook may cross an attack", Standard, "1r2k3/8/8/8/8/8/8/R3K3 w Q -", "e1c1", "2KR4"},
		{"the rook may not cross a piece", Standard, "4k3/8/8/8/8/8/8/RN2K3 w Q -", "e1c1", ""},
		{"written as king takes rook", Chess960, "4k3/8/8/8/8/8/8/R3K2R w KQ -", "e1h1", "R4RK1"},
		{"not written as two steps", Chess960, "4k3/8/8/8/8/8/8/R3K2R w KQ -", "e1g1", ""},
		{"the king stays", Chess960, "4k3/8/8/8/8/8/8/6KR w K -", "g1h1", "5RK1"},
		{"the rook stays", Chess960, "4k3/8/8/8/8/8/8/3RK3 w Q -", "e1d1", "2KR4"},
		{"they change places", Chess960, "4k3/8/8/8/8/8/8/5KR1 w K -", "f1g1", "5RK1"},
		{"a king's step is not castling", Chess960, "4k3/8/8/8/8/8/8/5K1R w K -", "f1g1", "6KR"},
		{"the king moves away from its rook", Chess960, "4k3/8/8/8/8/8/8/RK6 w Q -", "b1a1", "2KR4"},
		{"not if the rook was a shield", Chess960, "4k3/8/8/8/8/8/8/qRK5 w Q -", "c1b1", ""},
		{"not onto the other rook", Chess960, "4k3/8/8/8/8/8/8/RK1R4 w Q -", "b1a1", ""},
	} {
		p, got := mustParse(t, c.fen, c.variant), ""
		if m, err := p.ParseUCI(c.uci); err == nil {
			next := p.Play(m)
			got = strings.Fields(strings.Split(next.FEN(), "/")[7])[0]
			if p.UCI(m) != c.uci || next.castling != 0 {
				t.Errorf("%s: written %s, and leads to %s", c.name, p.UCI(m), next.FEN())
			}
		}
		if got != c.after {
			t.Errorf("%s: got %q, want %q", c.name, got, c.after)
		}
	}
}

func TestCastlingRightsAreLost(t *testing.T) {
	for moves, want := range map[string]string{
		"Rb1":           "Kkq",
		"Rg1 Rb8":       "Qk",
		"Ke2 Rb8 Ke1":   "k",
		"Rxa8+":         "Kk",
		"O-O":           "kq",
		"Rh2 O-O-O Rh1": "Q",
	} {
		fen := played(t, "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", moves).Position().FEN()
		if got := strings.Fields(fen)[2]; got != want {
			t.Errorf("after %s: got %s, want %s", moves, got, want)
		}
	}
}

func TestChess960Starts(t *testing.T) {
	seen := map[string]bool{}
	for n := range 960 {
		p := Start960(n)
		row := p.FEN()[:8]
		seen[row] = true
		if king := strings.Index(row, "k"); king < strings.Index(row, "r") || king > strings.LastIndex(row, "r") ||
			(strings.Index(row, "b")+strings.LastIndex(row, "b"))%2 == 0 || p != mustParse(t, p.FEN(), Chess960) {
			t.Errorf("number %d is %s", n, p.FEN())
		}
	}
	if len(seen) != 960 {
		t.Errorf("only %d differ", len(seen))
	}
	for n, want := range map[int]string{0: "bbqnnrkr", 518: StartFEN, 959: "rkrnnqbb", -1: "rkrnnqbb", 960: "bbqnnrkr"} {
		if p := Start960(n); !strings.HasPrefix(p.FEN(), want) {
			t.Errorf("number %d is %s, want %s", n, p.FEN(), want)
		}
	}
}
