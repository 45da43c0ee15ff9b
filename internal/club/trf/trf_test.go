package trf

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/words"
)

// cup is testdata/cup.trf.
func cup() *File {
	return &File{
		Name: "Autumn cup", System: Dutch, Planned: 4, FirstColor: new(chess.White),
		Players: []Player{{1, "Ann", 1600, 1}, {2, "Zoë", 1500, 2}, {3, "王小明", 900, 5}, {4, "مريم", 0, 4}, {5, "=1+1", 0, 3}},
		Rounds: []history.Round{
			{{White: 0, Black: 2, Result: history.WhiteWins}, {White: 3, Black: 1, Result: history.Draw}, history.Alone(4, history.Bye)},
			{{White: 1, Black: 2, Result: history.WhiteByForfeit}, history.Alone(3, history.HalfBye), {White: 4, Black: 0, Result: history.BlackWins}},
		},
		Apart: []Apart{{1, 4, []int{0, 3}}},
	}
}

func cupText(t testing.TB) string {
	text, err := os.ReadFile("testdata/cup.trf")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// edited returns the cup's text with each old text, in turn, replaced by the one after it.
func edited(t *testing.T, oldNew ...string) string {
	t.Helper()
	text := cupText(t)
	for pair := range slices.Chunk(oldNew, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("the file has no %q", pair[0])
		}
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

func TestEncode(t *testing.T) {
	file := cup()
	file.Rounds = append(file.Rounds, history.Round{{White: 0, Black: 1}, history.Alone(2, history.Bye)}) // Open, so left out.
	text, err := file.Encode()
	if diff := cmp.Diff(edited(t, "\n", "\r\n"), string(text)); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestTextCannotLeaveItsColumnsOrItsLine(t *testing.T) {
	file, want := cup(), cup()
	file.Name, want.Name = "Cup\r\n142 9", "Cup  142 9"
	file.Players[0].Name, want.Players[0].Name = strings.Repeat("🙂", 40), strings.Repeat("🙂", 33)
	file.Players[1].Name, want.Players[1].Name = "A\nB\u2028C\tD\xff", "A B C D\uFFFD"
	file.Players[2].Rating, want.Players[2].Rating = 10000, 0
	text, err := file.Encode()
	if err != nil {
		t.Fatal(err)
	}
	got, err := Read(bytes.NewReader(text))
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestReadsEverySpelling(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cupText(t))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(cupText(t), "\n")
	slices.Reverse(lines)
	for name, text := range map[string]string{
		"as it is":                  cupText(t),
		"CR":                        edited(t, "\n", "\r"),
		"CRLF and trailing blanks":  edited(t, "\n", " \t \r\n\r\n"),
		"a byte-order mark":         "\uFEFF" + cupText(t),
		"UTF-16":                    utf16,
		"lines in any order":        strings.Join(lines, "\n"),
		"unknown lines":             "Results\n### x\n132 dates\n" + cupText(t),
		"older codes":               edited(t, "142 4", "XXR 4", "152 W", "XXC white1"),
		"the colour shown, untold":  edited(t, "152 W\n", ""),
		"unrated games":             edited(t, "3 w 1", "3 w W", "1 b 0", "1 b l", " =  ", " D  "),
		"older byes":                edited(t, "0000 - U", "0000 - +", "0000 - H", "     - ="),
		"a bye on its own line":     edited(t, "  0000 - H", "") + "240 H 002 0004",
		"a forfeit without colours": edited(t, "3 w +", "3 - +", "2 b -", "2 - -"),
		"the usual scoring":         cupText(t) + "BBW  1.0\nXXS W=1 D=0.5 ZPB=0\n162  W 1.0    D 0.5    L 0.0",
		"stale points":              edited(t, " 2.0 ", " 3,5 "),
	} {
		got, err := Read(strings.NewReader(text))
		if diff := cmp.Diff(cup(), got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestDamageIsNamedWithItsLine(t *testing.T) {
	ann := strings.Split(cupText(t), "\n")[6] + "\n"
	for _, c := range []struct {
		key  string
		line int
		text string
	}{
		{"trf.noPlayers", 0, ""},
		{"trf.noPlayers", 0, "[Event \"?\"]\n1. e4 *"},
		{"trf.tooLong", 0, strings.Repeat("\n", maxMegabytes<<20+1)},
		{"tournament.manyPlayers", history.MaxPlayers + 1, strings.Repeat(ann, history.MaxPlayers+1)},
		{"tournament.manyRounds", 5, edited(t, "142 4", "142 101")},
		{"tournament.manyRounds", 10, edited(t, "  0000 - H", strings.Repeat("  0000 - H", history.MaxRounds))},
		{"trf.playersMissing", 3, edited(t, "062 5", "062 6")},
		{"trf.badNumber", 5, edited(t, "142 4", "142 four")},
		{"trf.badFirstColor", 6, edited(t, "152 W", "152 red")},
		{"trf.displaced", 8, edited(t, "001    2", " 001    2")},
		{"trf.shortLine", 7, edited(t, ann, ann[:40]+"\n")},
		{"trf.badField", 8, edited(t, "Zoë ", "Zoë")},
		{"trf.badField", 7, edited(t, "1600", "16oo")},
		{"trf.numberZero", 7, edited(t, "001    1", "001    0")},
		{"trf.numberTwice", 8, edited(t, "001    2", "001    1")},
		{"trf.badCell", 7, edited(t, "3 w 1", "3 x 1")},
		{"trf.badCell", 7, edited(t, "  3 w 1", " 3 w 1")},
		{"trf.noResult", 7, edited(t, "5 b 1", "5 b")},
		{"trf.badResult", 7, edited(t, "3 w 1", "3 w U")},
		{"trf.badBye", 10, edited(t, "- H", "- 1")},
		{"trf.gameNoColor", 7, edited(t, "3 w 1", "3 - 1")},
		{"trf.unknownPlayer", 7, edited(t, "3 w 1", "9 w 1")},
		{"trf.unknownPlayer", 13, cupText(t) + "XXP 1 9"},
		{"trf.ownOpponent", 7, edited(t, "3 w 1", "1 w 1")},
		{"trf.opponentsDisagree", 7, edited(t, "3 w 1", "2 w 1")},
		{"trf.colorsDisagree", 7, edited(t, "3 w 1", "3 b 1")},
		{"trf.resultsDisagree", 7, edited(t, "3 w 1", "3 w =")},
		{"trf.roundSkipped", 10, edited(t, "- H", "- H            0000 - U")},
		{"trf.badApart", 13, cupText(t) + "XXP 1"},
		{"trf.badByes", 13, cupText(t) + "240 Q 3 1"},
		{"trf.byeDisagrees", 13, cupText(t) + "240 H 1 1"},
		{"trf.accelerated", 13, cupText(t) + "XXA    1  1.0"},
		{"trf.otherScoring", 13, cupText(t) + "BBW  3.0"},
		{"trf.otherSystem", 0, edited(t, Dutch, "FIDE_BURSTEIN")},
		{"trf.noRounds", 0, edited(t, "142 4\n", "")},
		{"trf.noColor", 0, "142 3\n" + ann[:rankField.last]},
	} {
		file, err := Read(strings.NewReader(c.text))
		if err == nil {
			_, _, err = file.NextSwiss()
		}
		line := 0
		if fault, ok := errors.AsType[*Error](err); ok {
			line = fault.Line
		}
		if phrase := words.Of(err); phrase == nil || phrase.Key != c.key || line != c.line {
			t.Errorf("got %v, want %s on line %d", err, c.key, c.line)
		}
	}
}

func TestNextSwiss(t *testing.T) {
	file, err := Read(strings.NewReader(edited(t, "5 b 1", "5 b 1  0000 - F", "- H", "- H            0000 - Z") + "XXZ 2\n260 4 4 3 5\nXXP 3 4 1"))
	if err != nil {
		t.Fatal(err)
	}
	past, req, err := file.NextSwiss()
	want := pairing.SwissRequest{Present: []int{2, 3, 4}, Apart: pairing.Apart{{0, 3}, {0, 2}, {2, 3}}, Rounds: 4}
	if diff := cmp.Diff(want, req) + cmp.Diff(cup().History(), past); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

// Whatever is read can be paired or refused, and is the same after being written and read again.
func FuzzRead(f *testing.F) {
	f.Add(cupText(f))
	f.Add(cupText(f) + "XXZ 2\n240 H 4 1 2\nXXP 1 2 3\nXXC black1\nBBD 0.5")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Read(strings.NewReader(text))
		if err != nil {
			if words.Of(err) == nil {
				t.Fatalf("no phrase names the cause: %v", err)
			}
			return
		}
		if past, req, err := file.NextSwiss(); err == nil {
			if _, err := pairing.Swiss(t.Context(), past, req); err != nil && words.Of(err) == nil {
				t.Fatal(err)
			}
		}
		written, err := file.Encode()
		if err != nil {
			t.Fatal(err)
		}
		again, err := Read(bytes.NewReader(written))
		if err != nil {
			t.Fatalf("%v in\n%s", err, written)
		}
		want, _ := file.History().Cards()
		got, _ := again.History().Cards()
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()) + cmp.Diff(file.Apart, again.Apart); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestTheFirstColorIsWorkedOutPastAByeAndAnAbsence(t *testing.T) {
	for _, first := range []history.Result{history.Bye, history.HalfBye} {
		file := File{Players: make([]Player, 3), Rounds: []history.Round{{history.Alone(0, first), {White: 1, Black: 2, Result: history.Draw}}}}
		text, err := file.Encode()
		if err != nil {
			t.Fatal(err)
		}
		// Only the bye took part in the pairing, and so takes a turn in the alternation.
		if got, err := Read(bytes.NewReader(text)); err != nil || (*got.FirstColor == chess.Black) != (first == history.Bye) {
			t.Errorf("after a %s: %+v (error: %v)", first, got, err)
		}
	}
}

func TestAnEightBitFileKeepsItsColumns(t *testing.T) {
	got, err := Read(strings.NewReader(edited(t, "ë", "\xeb")))
	want := cup()
	want.Players[1].Name = "Zo\uFFFD"
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}
