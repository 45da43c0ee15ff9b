package practice

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
)

// After 1... Kh8, White mates by 2. Re8+ Rxe8 3. Rxe8#.
var backRank = puzzleOf("r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 1", "Kh8 Re8+ Rxe8 Rxe8#")

func TestEveryStepCanBeSentTwice(t *testing.T) {
	var try Try
	for _, c := range []struct {
		step         Step
		wrong        bool
		plies, stars int
	}{
		{Step{Ply: 1, Move: "h3"}, true, 1, 0},
		{Step{Ply: 1, Hint: 1}, false, 1, 0},
		{Step{Ply: 1, Move: "e2e8"}, false, 3, 0},
		{Step{Ply: 1, Move: "h3"}, false, 3, 0}, // from a window that is behind
		{Step{Ply: 1, Hint: 3}, false, 3, 0},
		{Step{Ply: 3, Move: "Rxe8"}, false, 4, 2},
		{Step{Ply: 3, Move: "h3"}, false, 4, 2},
	} {
		for range 2 {
			wrong := need(try.Take(backRank, c.step))
			if view := try.View(backRank); (wrong != nil) != c.wrong || len(view.Moves) != c.plies || view.Stars != c.stars {
				t.Fatalf("after %+v: wrong is %v, and the view %+v", c.step, wrong, view)
			}
		}
	}
	if len(try.Wrong) != 1 || try.Hints != 1 {
		t.Errorf("one wrong move and one hint were counted as %+v", try)
	}
}

func TestAViewGivesAwayOnlyWhatWasAskedFor(t *testing.T) {
	var try Try
	for step, want := range []string{
		`null`,
		`{"step":1,"idea":"backRankMate"}`,
		`{"step":2,"idea":"backRankMate","from":"e2"}`,
		`{"step":3,"idea":"backRankMate","from":"e2","move":{"uci":"e2e8"`,
	} {
		if step > 0 {
			need(try.Take(backRank, Step{Ply: 1, Hint: step}))
		}
		view := try.View(backRank)
		if hint := string(need(json.Marshal(view.Hint))); !strings.HasPrefix(hint, want) {
			t.Errorf("hint %d is %s, want %s", step, hint, want)
		}
		if len(view.Moves) != 1 || view.Themes != nil || view.MateIn != 2 || view.Missed != (step >= hintPiece) {
			t.Errorf("at hint %d the view is %+v", step, view)
		}
	}
	need(try.Take(backRank, Step{Ply: 1, Move: "Re8"}))
	if view := try.View(backRank); view.Hint != nil || view.MateIn != 1 {
		t.Errorf("the next move begins with %+v", view)
	}
}

func TestAStepThatMakesNoSenseCostsNothing(t *testing.T) {
	for step, want := range map[Step]error{
		{Ply: 1}:                       ErrBadRequest,
		{Ply: 1, Hint: 4}:              ErrBadRequest,
		{Ply: 1, Hint: -1}:             ErrBadRequest,
		{Ply: 1, Hint: 1, Move: "Re8"}: ErrBadRequest,
		{Ply: 1, Move: "Qe8"}:          chess.ErrIllegalMove,
	} {
		var try Try
		if _, err := try.Take(backRank, step); !errors.Is(err, want) || try.Missed() || try.Hints > 0 {
			t.Errorf("%+v gave %v and %+v, want %v", step, err, try, want)
		}
	}
}

func TestAnyMateSolvesAPuzzleThatHasNoLead(t *testing.T) {
	start := need(chess.ParseFEN("6k1/5ppp/8/8/8/8/8/R3R1K1 w - - 0 1", chess.Standard))
	p := need(puzzle.New(start, chess.NoMove, []chess.Move{need(start.ParseSAN("Ra8"))}))
	var try Try
	need(try.Take(p, Step{Move: "Re8"}))
	if view := try.View(p); view.Stars != 3 || len(view.Moves) != 1 || view.Moves[0].SAN != "Re8#" || len(view.Legal) > 0 {
		t.Errorf("the view is %+v", view)
	}
}

func TestAWrongMoveIsAnswered(t *testing.T) {
	t.Parallel()
	pool := newPool(t)
	for _, c := range []struct {
		fen, moves, wrong, reply string
		why                      Why
		piece                    string
	}{
		{"4r1k1/5ppp/8/8/8/1n6/5PPP/2R3K1 b - - 0 1", "Na5 Rc5", "Rc7", "Re1#", Mated, ""},
		{"6k1/p4ppp/8/8/8/8/1Q6/6K1 b - - 0 1", "Kh8 Qb8#", "Qb6", "axb6", Captured, "queen"},
		{"1k6/8/1K6/8/8/8/2Q5/8 b - - 0 1", "Ka8 Qc8#", "Qc7", "", Stalemate, ""},
	} {
		var try Try
		r := refute(t.Context(), pool, need(try.Take(puzzleOf(c.fen, c.moves), Step{Ply: 1, Move: c.wrong})))
		var reply string
		if r.Reply != nil {
			reply = r.Reply.SAN
		}
		if r.Move.SAN != c.wrong || reply != c.reply || r.Why != c.why || r.Piece != c.piece {
			t.Errorf("%s is answered by %q: %+v", c.wrong, reply, r)
		}
	}
}

func TestAWrongMoveIsWrongWithoutTheEngine(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var try Try
	if r := Refute(ctx, newPool(t), need(try.Take(backRank, Step{Ply: 1, Move: "h3"}))); r == nil || r.Move.SAN != "h3" {
		t.Errorf("the answer is %+v", r)
	}
}
