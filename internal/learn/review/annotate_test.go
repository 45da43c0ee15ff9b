package review

import (
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/chess/pgn"
)

func TestAGameKeepsItsOwnAnnotations(t *testing.T) {
	t.Parallel()
	r := reviewOf(t, gameAt(t, chess.StartFEN, "e4 e5 Nf3 Qh4 Nxh4"))
	annotated := func(text string) string {
		game, err := pgn.NewReader(strings.NewReader(text)).Read()
		if err == nil {
			err = r.Annotate(game)
		}
		if err != nil {
			t.Fatal(err)
		}
		return string(game.Append(nil))
	}
	once := annotated(`[Annotator "Ann"] {A lesson.} 1. e4 {[%eval 9.99] Best by test.} (1. d4 {Solid.} d5 (1... f5)) e5 $10
		2. Nf3 Qh4!? {Brave.} (2... f6) 3. Nxh4 1-0`)
	flat := strings.Join(strings.Fields(once), " ")
	for _, want := range []string{
		`[Annotator "Ann; Chessroom"]`, "{A lesson.} {Accuracy:", "] Best by test.} (1. d4 {Solid.} 1... d5 (1... f5))", "e5 $10",
		"Qh4 $5 {[%eval ", "] Brave. Blunder: Qh4 leaves the queen", "(2... f6) (2... ",
	} {
		if !strings.Contains(flat, want) {
			t.Errorf("%q is not in:\n%s", want, once)
		}
	}
	if twice := annotated(once); twice != once || strings.Contains(once, "9.99") {
		t.Errorf("annotated once:\n%sand twice:\n%s", once, twice)
	}
}
