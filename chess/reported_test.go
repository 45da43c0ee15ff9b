package chess

import (
	"errors"
	"strings"
	"testing"
)

// These are inputs that other chess programs got wrong. Each is named after its public bug report.

func TestReportedEndings(t *testing.T) {
	for _, c := range []struct {
		report, fen, moves string
		want               Ending
	}{
		{"brighamskarda/chess#2", StartFEN, "e4 e5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", Threefold},
		{"bhlangonijr/chesslib#39", StartFEN, "e4 e5 Nf3 Nf6 Ng1 Ng8 Ke2 Ke7 Ke1 Ke8 Na3 Na6 Nb1 Nb8", Ongoing},
		{"PGG106/Alexandria#213", "4Q3/8/1p4pk/1PbB1p1p/7P/p3P1PK/P3qP2/8 w - - 99 88", "Qh8#", Checkmate},
	} {
		if got := played(t, c.fen, c.moves).Ending(); got != c.want {
			t.Errorf("%s: got %s, want %s", c.report, got, c.want)
		}
	}
}

func TestReportedNotation(t *testing.T) {
	for _, c := range []struct{ report, moves, read, written string }{
		{"CorentinGS/chess#44", "Nf3 Nc6 Nc3 e6 e4 a6 Ne2 Nf6", "f3d4", "Nfd4"},
		{"jhlywa/chess.js#87", "e4 e5 Nf3 Nc6 Nc3 d6 Bb5", "Nge7", "Ne7"},
	} {
		p := played(t, StartFEN, c.moves).Position()
		if m, err := p.ParseMove(c.read); err != nil || p.SAN(m) != c.written {
			t.Errorf("%s: got %s (%v), want %s", c.report, p.SAN(m), err, c.written)
		}
	}
}

func TestReportedCastlingRights(t *testing.T) {
	for _, c := range []struct{ report, fen, moves, rights string }{
		{"jhlywa/chess.js#32", "b3k2r/5p2/4p3/1p5p/6p1/2PR2P1/BP3qNP/6QK b k - 2 28", "Bxg2+", "k"},
		{"jhlywa/chess.js#341", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/Q3K2N w KQkq - 0 1", "", "kq"},
	} {
		p := played(t, c.fen, c.moves).Position()
		if got := strings.Fields(p.FEN())[2]; got != c.rights {
			t.Errorf("%s: got %s, want %s", c.report, got, c.rights)
		}
		for _, m := range p.LegalMoves() {
			if m.IsCastling() {
				t.Errorf("%s: White can castle", c.report)
			}
		}
	}
}

func TestReportedMissingKing(t *testing.T) {
	_, err := ParseFEN("8/8/8/3q4/8/8/4R3/8 w - - 0 1", Standard)
	if !errors.Is(err, ErrBadPosition) || !strings.Contains(err.Error(), "king is missing") {
		t.Errorf("jhlywa/chess.js#301: got %v", err)
	}
}
