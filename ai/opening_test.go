package ai

import (
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
)

func TestOpeningOf(t *testing.T) {
	for moves, want := range map[string]string{
		"":                         "",
		"e4 c5":                    "B20 Sicilian Defense",
		"e4 e5 Nf3 Nc6 Bb5":        "C60 Ruy Lopez",
		"Nf3 Nc6 e4 e5 Bb5":        "C60 Ruy Lopez",
		"e4 e5 Nf3 Nc6 Bb5 h5 Ke2": "C60 Ruy Lopez",
		"d4 d5 c4 dxc4 Nf3":        "D21 Queen's Gambit Accepted: Normal Variation",
		"e4 e5 Nf3 Nc6 Bc4":        "C50 Italian Game",
		"e4 e5 Qh5":                "C20 King's Pawn Game: Wayward Queen Attack",
	} {
		opening, ok := OpeningOf(gameFrom(t, chess.StartFEN, moves))
		if ok != (want != "") || !strings.HasPrefix(opening.ECO+" "+opening.Name, want) {
			t.Errorf("%s: got %+v, want %s", moves, opening, want)
		}
	}
}

func TestWhoUsesTheBook(t *testing.T) {
	e := New(1)
	for _, c := range []struct {
		moves string
		opts  Options
		want  bool
	}{
		{"", Options{Depth: 4}, false},
		{"", Options{Depth: 4, Book: true}, true},
		{"e4 e5 Nf3", Options{Level: 1, Book: true}, true},
		{"e4 e5 Nf3 Nc6", Options{Level: 3, Book: true}, false},
		{"e4 e5 Nf3 Nc6", Options{Level: 4, Book: true}, true},
		{"e4 e5 Nf3 Nc6", Options{Level: 8, Book: true}, true},
		{"a4 h5 Ra3", Options{Level: 4, Book: true}, false},
	} {
		if r := mustSearch(t, e, gameFrom(t, chess.StartFEN, c.moves), c.opts); r.FromBook != c.want {
			t.Errorf("after %q with %+v: from the book is %t", c.moves, c.opts, r.FromBook)
		}
	}
}

func TestChess960HasNoOpenings(t *testing.T) {
	g := chess.NewGame(chess.Start960(518))
	e4, _ := g.Position().ParseSAN("e4")
	g.Play(e4)
	if _, named := OpeningOf(g); named || mustSearch(t, New(1), g, Options{Depth: 1, Book: true}).FromBook {
		t.Error("the standard openings were used")
	}
}
