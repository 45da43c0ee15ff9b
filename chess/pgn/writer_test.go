package pgn

import (
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/chess"
)

func TestWritesExportFormat(t *testing.T) {
	game := readGood(t, `[WhiteElo "1500"] [Black "Bo"] [ECO "C20"] [variant "frc"] [SetUp "0"]
		1.e4 {[%clk 0:03:00]} e5 {A long comment, which has to be broken [%cal Ge2e4 Gd2d4] somewhere.}
		2.Qh5?! (2.Nf3 Nc6 (2...d6)) Nc6 3.Bc4 Nf6 4.Qf7 1-0`)[0]
	const want = `[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "Bo"]
[Result "1-0"]
[ECO "C20"]
[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"]
[SetUp "1"]
[Variant "Chess960"]
[WhiteElo "1500"]

1. e4 {[%clk 0:03:00]} 1... e5 {A long comment, which has to be broken
[%cal Ge2e4 Gd2d4] somewhere.} 2. Qh5 $6 (2. Nf3 Nc6 (2... d6)) 2... Nc6 3. Bc4
Nf6 4. Qxf7# 1-0

`
	if got := string(game.Append(nil)); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestClock(t *testing.T) {
	for left, want := range map[time.Duration]string{
		-time.Second:               "[%clk 0:00:00]",
		178_499 * time.Millisecond: "[%clk 0:02:58.4]",
		26*time.Hour + time.Minute: "[%clk 26:01:00]",
	} {
		if got := Clock(left); got != want {
			t.Errorf("%v is %s, want %s", left, got, want)
		}
	}
}

var awkwardTexts = []string{
	`Ann "the Rook" O'Neil`, `back\`, `\"]`, "x\"]\n[Result \"0-1\"]", "{1-0}", "} 1. e4", "; %", "李 ♞ 🙂", "\xff\x00\r",
	strings.Repeat("a ", 35) + `[Event "x"] % b`,
}

func gameWithText(text string) *Game {
	start := chess.Start()
	return &Game{
		Tags:  []Tag{{"White", text}, {"Note " + text, "x"}},
		Start: start, Result: "1-0",
		Moves: []Move{{Move: start.LegalMoves()[0], Comments: []string{text}}},
	}
}

func FuzzTextStaysText(f *testing.F) {
	for _, text := range awkwardTexts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = text[:min(len(text), 1000)]
		games := readGood(t, string(gameWithText(text).Append(nil)))
		if len(games) != 1 || len(games[0].Moves) != 1 || games[0].Result != "1-0" || games[0].Tag("White") != printable(text) {
			t.Fatalf("%q came back as %+v", text, games)
		}
		squeeze := strings.NewReplacer(" ", "", "{", "(", "}", ")").Replace
		if got := strings.Join(games[0].Moves[0].Comments, ""); squeeze(got) != squeeze(printable(text)) {
			t.Errorf("the comment %q came back as %q", text, got)
		}
	})
}

func pgnExtract(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"pgn-extract", "/usr/games/pgn-extract"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("pgn-extract is not installed")
	return ""
}

// readByPGNExtract returns the number of games that pgn-extract finds in text, and its complaints.
func readByPGNExtract(t *testing.T, text []byte) (games int, complaints string) {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), pgnExtract(t), "--quiet", "--allownullmoves", "-s")
	cmd.Stdin, cmd.Stderr = strings.NewReader(string(text)), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err, stderr.String())
	}
	return strings.Count("\n"+string(out), "\n[Site "), stderr.String()
}

func TestPGNExtractReadsAwkwardText(t *testing.T) {
	var text []byte
	for _, awkward := range awkwardTexts {
		text = gameWithText(awkward).Append(text)
	}
	if games, complaints := readByPGNExtract(t, text); games != len(awkwardTexts) || complaints != "" {
		t.Errorf("it read %d of %d games, and said: %s", games, len(awkwardTexts), complaints)
	}
}
