package gridboard

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
)

// board builds the text from eight ranks, separated by slashes, and what follows the grid.
func board(ranks, tail string) string {
	return "00000000000" + strings.ReplaceAll(ranks, "/", "00") + "00000000000" + tail
}

const (
	start   = "rnbqkbnr/pppppppp/--------/--------/--------/--------/PPPPPPPP/RNBQKBNR"
	corners = "r---k--r/--------/--------/--------/--------/--------/--------/R---K--R"
	pawns   = "----k---/-P------/--------/---pP---/-pP---Rp/--------/--------/----K---"
)

var boards = []struct{ name, board, fen string }{
	{"the start", board(start, "00000000000"), chess.StartFEN},
	{"Black to move", board(corners, "10000000000"), "r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 0 1"},
	{"White's queenside rook moved", board(corners, "01000000000"), "r3k2r/8/8/8/8/8/8/R3K2R w Kkq - 0 1"},
	{"White's kingside rook moved", board(corners, "00100000000"), "r3k2r/8/8/8/8/8/8/R3K2R w Qkq - 0 1"},
	{"Black's queenside rook moved", board(corners, "00010000000"), "r3k2r/8/8/8/8/8/8/R3K2R w KQk - 0 1"},
	{"Black's kingside rook moved", board(corners, "00001000000"), "r3k2r/8/8/8/8/8/8/R3K2R w KQq - 0 1"},
	{"White's king moved", board(corners, "00000100000"), "r3k2r/8/8/8/8/8/8/R3K2R w kq - 0 1"},
	{"both kings moved", board(corners, "00000110000"), "r3k2r/8/8/8/8/8/8/R3K2R w - - 0 1"},
	{"Black's double step", board(pawns, "00000002444"), "4k3/1P6/8/3pP3/1pP3Rp/8/8/4K3 w - d6 0 1"},
	{"White's double step", board(pawns, "10000007353"), "4k3/1P6/8/3pP3/1pP3Rp/8/8/4K3 b - c3 0 1"},
	{"a single step", board(pawns, "00000003444"), "4k3/1P6/8/3pP3/1pP3Rp/8/8/4K3 w - - 0 1"},
	{"a rook's two squares", board(pawns, "10000007757"), "4k3/1P6/8/3pP3/1pP3Rp/8/8/4K3 b - - 0 1"},
}

func TestParse(t *testing.T) {
	for _, c := range boards {
		if p, err := Parse(c.board); err != nil || p.FEN() != c.fen {
			t.Errorf("%s: got %s and %v, want %s", c.name, p.FEN(), err, c.fen)
		}
	}
}

func TestParseNamesTheFault(t *testing.T) {
	good := board(start, "00000000000")
	for text, cause := range map[string]string{
		good[1:]:                           "110 characters",
		"r" + good[1:]:                     "character 0 is 'r'",
		strings.Replace(good, "q", "♛", 1): "character 14 is '♛'",
		strings.Replace(good, "k", "-", 1): "king",
		board(start, "20000000000"):        "character 100",
		board(start, "0000000e2e4"):        "character 107",
		board(start, "00000009955"):        "9955",
	} {
		if _, err := Parse(text); !errors.Is(err, chess.ErrBadPosition) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gave %v, want a bad position for %s", text, err, cause)
		}
	}
}

func TestCastlingIsTheKingsMoveAndAPromotionIsListedOnce(t *testing.T) {
	p, err := Parse(board("----k---/-P------/--------/--------/--------/--------/--------/R---K--R", "00000000000"))
	if err != nil {
		t.Fatal(err)
	}
	moves := LegalMoves(&p)
	for _, want := range []string{"85-87", "85-83", "22-12"} {
		if !slices.Contains(moves, want) {
			t.Errorf("%s is missing from %v", want, moves)
		}
	}
	if got, want := len(moves), len(p.LegalMoves())-3; got != want {
		t.Errorf("%d moves, want %d", got, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range boards {
		f.Add(c.board)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Parse(text)
		if err != nil {
			if !errors.Is(err, chess.ErrBadPosition) {
				t.Errorf("%q gave %v", text, err)
			}
			return
		}
		for s := range chess.NoSquare {
			if at := 10*(8-s.Rank()) + s.File() + 1; p.PieceAt(s).String() != text[at:at+1] {
				t.Errorf("%q has %v on %v", text, p.PieceAt(s), s)
			}
		}
		if len(LegalMoves(&p)) > len(p.LegalMoves()) {
			t.Errorf("%q has too many moves", text)
		}
	})
}
