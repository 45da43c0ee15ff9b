package chess

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/words"
)

func TestBadFENNamesItsCause(t *testing.T) {
	for fen, cause := range map[string]string{
		"":                                             "empty",
		"4k3/8/8/8/8/8/4K3 w":                          "8 ranks and has 7",
		"4k3/8/8/8/8/8/8/4K4 w":                        "rank 1 needs 8 squares and has 9",
		"4k3/8/8/8/8/8/7/4K3 w":                        "rank 2 needs 8 squares and has 7",
		"4k3/8/8/8/8/8/8/8KKKK w":                      "rank 1 needs 8 squares",
		"4k3/8/8/8/8/8/8/4K2X w":                       "'X' on rank 1 is not a piece",
		"4k3/8/8/8/8/8/8/4K2- w":                       "'-' on rank 1 is not a piece",
		"8/8/8/8/8/8/8/4K3 w":                          "black king is missing",
		"4k3/8/8/8/8/8/8/K3K3 w":                       "2 white kings",
		"P3k3/8/8/8/8/8/8/4K3 w":                       "pawn on a8",
		"4k3/8/8/8/8/8/8/p3K3 w":                       "pawn on a1",
		"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w":                "9 white pawns",
		"QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w": "at most 16 men",
		"4k3/8/8/8/8/8/8/K3R3 w":                       "black king is in check",
		"8/8/8/8/8/8/8/Kk6 b":                          "white king is in check",
		"4k3/8/8/8/8/8/8/4K3 x":                        "side to move",
		"4k3/8/8/8/8/8/8/4K3 w KZ":                     "castling rights",
		"4k3/8/8/8/8/8/8/4K3 w - e9":                   "en passant",
		"4k3/8/8/8/8/8/8/4K3 w - - -1 1":               "half-move clock",
		"4k3/8/8/8/8/8/8/4K3 w - - 0 9999999999":       "move number",
		"4k3/8/8/8/8/8/8/4K3 w - - 0 1 more":           "7 fields",
	} {
		if _, err := ParseFEN(fen, Standard); !errors.Is(err, ErrBadPosition) || !strings.Contains(err.Error(), cause) || words.Of(err) == nil {
			t.Errorf("%q: got %v, want %q", fen, err, cause)
		}
	}
}

func TestARefusalHasItsOwnKeyAndArguments(t *testing.T) {
	_, badLetter := ParseFEN("4k3/8/8/8/8/8/8/4K2X w", Standard)
	_, badPawn := ParseFEN("P3k3/8/8/8/8/8/8/4K3 w", Standard)
	p := mustParse(t, threeQueens, Standard)
	_, ambiguous := p.ParseMove("Qd4")
	for want, err := range map[string]error{
		"fen.notAPiece map[letter:X rank:1]":        badLetter,
		"fen.pawnOnEdge map[color:white square:a8]": badPawn,
		"move.ambiguous map[]":                      ambiguous,
	} {
		if got := words.Of(err); fmt.Sprint(got.Key, " ", got.Args) != want {
			t.Errorf("got %#v, want %s", got, want)
		}
	}
}

func TestFENIsTidied(t *testing.T) {
	for _, c := range []struct {
		name        string
		variant     Variant
		board, rest string
		want        string
	}{
		{"no counters", Standard, "4k3/8/8/8/8/8/8/4K3", "b - -", "b - - 0 1"},
		{"only a board", Standard, "4k3/8/8/8/8/8/4P3/4K3", "", "w - - 0 1"},
		{"EPD's operations", Standard, "4k3/8/8/8/8/8/4P3/4K3", `w - - bm e4; id "one";`, "w - - 0 1"},
		{"operations after the counters", Standard, "4k3/8/8/8/8/8/4P3/4K3", `b - - 3 9 c9 "1-0";`, "b - - 3 9"},
		{"an operation that is not closed", Standard, "4k3/8/8/8/8/8/4P3/4K3", "w - - bm e4", "w - - 0 1"},
		{"a semicolon", Standard, "4k3/8/8/8/8/8/4P3/4K3", "w - - 2 7;D1 6", "w - - 2 7"},
		{"a word processor's work", Standard, "4k3/8/8/8/8/8/4P3/4K3", "B – — 0 1", "b - - 0 1"},
		{"only a turn", Standard, "4k3/8/8/8/8/8/8/4K3", "w", "w - - 0 1"},
		{"spaces and underscores", Standard, "4k3/8/8/8/8/8/8/4K3", " \tw_-__-  7_9\n", "w - - 7 9"},
		{"move 0", Standard, "4k3/8/8/8/8/8/8/4K3", "w - - 0 0", "w - - 0 1"},
		{"rights in any order", Standard, "r3k2r/8/8/8/8/8/8/R3K2R", "w qKkQK -", "w KQkq - 0 1"},
		{"rights as files", Standard, "r3k2r/8/8/8/8/8/8/R3K2R", "w HAa -", "w KQq - 0 1"},
		{"king off its square", Standard, "r2k3r/8/8/8/8/8/8/R3K2R", "w KQkq -", "w KQ - 0 1"},
		{"rook off its square", Standard, "1r2k2r/8/8/8/8/8/8/R3K1R1", "w KQkq -", "w Qk - 0 1"},
		{"the other side's rook", Standard, "4k3/8/8/8/8/8/8/4KB1r", "w Kk -", "w - - 0 1"},
		{"outermost rooks", Chess960, "1r1k2r1/8/8/8/8/8/8/1R1K2R1", "w GBgb -", "w KQkq - 0 1"},
		{"inner rooks", Chess960, "rr1k4/8/8/8/8/8/8/3K1R1R", "w Fb -", "w Fb - 0 1"},
		{"king off its rank", Chess960, "4k3/8/8/8/8/8/4K3/R6R", "w KQHA -", "w - - 0 1"},
		{"a legal en passant", Standard, "4k3/8/8/3pP3/8/8/8/4K3", "w - d6", "w - d6 0 1"},
		{"no capturer", Standard, "4k3/8/8/3p4/8/8/8/4K3", "w - d6", "w - - 0 1"},
		{"no victim", Standard, "4k3/8/8/3nP3/8/8/8/4K3", "w - d6", "w - - 0 1"},
		{"the pawn's path is taken", Standard, "4k3/3n4/8/3pP3/8/8/8/4K3", "w - d6", "w - - 0 1"},
		{"the wrong rank", Standard, "4k3/8/8/8/3p4/8/4P3/4K3", "w - d3", "w - - 0 1"},
		{"a pinned capturer", Standard, "4r1k1/8/8/3pP3/8/8/8/4K3", "w - d6", "w - - 0 1"},
	} {
		if p := mustParse(t, c.board+" "+c.rest, c.variant); p.FEN() != c.board+" "+c.want {
			t.Errorf("%s: got %s, want %s", c.name, p.FEN(), c.want)
		}
	}
}

// A position read from FEN is computed afresh, so this also checks the key, checks and pins that
// playing a move updates.
func TestPlayedPositionsSurviveFEN(t *testing.T) {
	if start := Start(); start.FEN() != StartFEN {
		t.Errorf("the start is %s", start.FEN())
	}
	visitRandomGames(t, 80, func(p *Position) {
		if q := mustParse(t, p.FEN(), p.Variant()); q != *p {
			t.Fatalf("%s came back different", p.FEN())
		}
	})
}

func TestCountersStopAtTheirLimit(t *testing.T) {
	p := mustParse(t, "r3k3/8/8/8/8/8/8/4K3 b - - 65535 65535", Standard)
	if p.Apply(p.LegalMoves()[0]); p.HalfMoveClock() != 65535 || p.FullMove() != 65535 {
		t.Errorf("got %s", p.FEN())
	}
}

func FuzzFEN(f *testing.F) {
	f.Add(kiwipete, false)
	f.Add("rr1k4/8/8/3pP3/8/8/8/3K1R1R w Fb d6 3 9", true)
	f.Fuzz(func(t *testing.T, fen string, chess960 bool) {
		v := Standard
		if chess960 {
			v = Chess960
		}
		p, err := ParseFEN(fen, v)
		if err != nil {
			return
		}
		for _, m := range p.LegalMoves() {
			if next := p.Play(m); mustParse(t, next.FEN(), v) != next {
				t.Errorf("%q after %s came back different", fen, m)
			}
		}
		if mustParse(t, p.FEN(), v) != p {
			t.Errorf("%q came back different", fen)
		}
	})
}

func TestColorsAndVariantsAsText(t *testing.T) {
	var c Color
	var v Variant
	if c.UnmarshalText([]byte("black")) != nil || v.UnmarshalText([]byte("chess960")) != nil || c != Black || v != Chess960 {
		t.Errorf("read %s and %s", c, v)
	}
	if c.UnmarshalText([]byte("red")) == nil || v.UnmarshalText([]byte("atomic")) == nil {
		t.Error("an unknown name was accepted")
	}
	color, _ := c.MarshalText()
	variant, _ := v.MarshalText()
	if got := string(color) + " " + string(variant); got != "black chess960" {
		t.Errorf("wrote %s", got)
	}
}
