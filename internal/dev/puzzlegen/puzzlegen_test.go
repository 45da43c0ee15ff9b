package puzzlegen

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/dev/shareddata"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
)

func TestASeedDecidesThePuzzles(t *testing.T) {
	var runs [2][]puzzle.Puzzle
	for i := range runs {
		g := New(1)
		for number := 1; len(g.Puzzles) == 0; number++ {
			g.Play(number)
		}
		runs[i] = g.Puzzles
	}
	if diff := cmp.Diff(runs[0], runs[1]); diff != "" {
		t.Error(diff)
	}
}

func TestAMateWithTwoKeysIsNoPuzzle(t *testing.T) {
	for fen, plies := range map[string]int{
		"1r4k1/5ppp/8/8/8/8/4RPPP/4R1K1 w": 3,
		"6k1/8/8/8/8/8/RR6/K7 w":           0, // Either rook can go first.
		"6k1/5ppp/8/8/8/8/8/RR2K3 w":       1, // Any mate in one counts.
		chess.StartFEN:                     0,
	} {
		p, err := chess.ParseFEN(fen, chess.Standard)
		if got := byAnyMove.onlyMate(p); err != nil || len(got) != plies {
			t.Errorf("%s: got %v (error: %v), want %d plies", fen, got, err, plies)
		}
	}
}

func TestEveryBuiltInMateIsTheFastestAndTheOnlyOne(t *testing.T) {
	for _, p := range puzzle.BuiltIn() {
		line := p.Line()
		if !line.Mates() || p.Steps() == longestMate && os.Getenv("CHESSROOM_SLOW") == "" {
			continue
		}
		for ply := 0; ply < len(line.Moves)-1; ply += 2 {
			if only := byAnyMove.onlyMate(line.Positions[ply]); len(only) != len(line.Moves)-ply || only[0] != line.Moves[ply] {
				t.Errorf("%s at ply %d: the only mate is %v", p.ID, ply, only)
			}
		}
	}
}

func TestNoTwoBuiltInPuzzlesAreAlike(t *testing.T) {
	all := puzzle.BuiltIn()
	if got := len(Distinct(append(all[:1:1], all...))); got != len(all) {
		t.Errorf("%d of %d are distinct", got, len(all))
	}
}

func TestWhatTheCheckBearsOut(t *testing.T) {
	cases := []struct {
		own, rival ai.Score
		mateIn     int
		want       bool
	}{
		{ai.Score{CP: 400}, ai.Score{CP: 20}, 0, true},
		{ai.Score{CP: 400}, ai.Score{CP: 300}, 0, false},
		{ai.Score{CP: 100}, ai.Score{CP: -400}, 0, false},
		{ai.Score{CP: 900}, ai.Score{Mate: 9}, 0, false},
		{ai.Score{Mate: 2}, ai.Score{Mate: 3}, 2, true},
		{ai.Score{Mate: 2}, ai.Score{Mate: 2}, 2, false},
		{ai.Score{Mate: 2}, ai.Score{}, 3, false},
	}
	for _, c := range cases {
		if onlyGood(c.own, c.rival, c.mateIn) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestThemesAndRatingsAgreeWithLichess(t *testing.T) {
	labelled, err := ReadLabelled(shareddata.Path(t, "lichess-puzzles.csv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, theme := range puzzle.Themes() {
		if a := Agree(theme, labelled); a.Both == 0 || a.Precision() < 0.9 || a.Recall() < 0.6 {
			t.Errorf("%s: %+v", theme, a)
		}
	}
	if ours, flat := RatingError(labelled); ours > 0.8*flat {
		t.Errorf("the estimates are off by %.0f, and one rating for all by %.0f", ours, flat)
	}
}
