package practice

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/learn/review"
)

// In missedMate, Black's second move should have been Qh4#.
const missedMate = "f3 e5 g4 d6"

func TestAMistakeReturnsAtGrowingIntervalsUntilItIsSolved(t *testing.T) {
	ann := newPupil(t)
	ann.review("g1", chess.Black, chess.StartFEN, missedMate, 3, 4)
	for _, days := range []int{1, 3, 7, 14, 30, 30} {
		d := ann.next(OwnMistakes).Dealt
		if d == nil || d.Source.Game != "g1" || d.Source.Ply != 4 || d.Source.Played.SAN != "d6" || d.Puzzle.Moves[0].SAN != "g4" {
			t.Fatalf("before the wait of %d days, the puzzle is %+v", days, d)
		}
		ann.step(d, Step{Hint: hintMove})
		returns := time.UnixMilli(ann.solve(d).Dealt.Source.ReturnsAt)
		if wait := returns.Sub(ann.clock); wait != time.Duration(days)*day-slack {
			t.Fatalf("it returns after %v, want %d days", wait, days)
		}
		ann.clock = returns.Add(-time.Second)
		if state := ann.next(OwnMistakes); state.Dealt != nil || state.Summary.Mistakes != (MistakeCount{Later: 1, NextAt: returns.UnixMilli()}) {
			t.Fatalf("a second early, the state is %+v", state)
		}
		ann.clock = returns
	}
	ann.solve(ann.next(OwnMistakes).Dealt)

	ann.clock = ann.clock.Add(365 * day)
	ann.review("g1", chess.Black, chess.StartFEN, missedMate, 3, 4)
	if got := ann.summary(); got.Mistakes != (MistakeCount{}) || got.Mended != 1 || got.Rating != firstRating || got.Tried != 0 {
		t.Errorf("a year after it was solved, and its review read again: %+v", got)
	}
}

func TestMistakesTakeTurnsWithOtherPuzzles(t *testing.T) {
	ann := newPupil(t)
	ann.review("g1", chess.Black, chess.StartFEN, missedMate+" a3 a6", 4, 6)
	ann.review("g2", chess.Black, chess.StartFEN, missedMate, 4) // the same position again
	if got := ann.summary().Mistakes; got.Due != 2 {
		t.Fatalf("the mistakes are %+v", got)
	}
	if ann.next(Choice(puzzle.MateIn1)).Dealt.Source != nil {
		t.Error("a theme began with an own mistake")
	}
	var own []bool
	for range 5 {
		d := ann.next(Mixed).Dealt
		if own = append(own, d.Source != nil); d.Source != nil && ann.next(OwnMistakes).Dealt.Number != d.Number {
			t.Error("a second window was dealt another mistake while one is open")
		}
		ann.solve(d)
	}
	if !slices.Equal(own, []bool{true, false, true, false, false}) {
		t.Errorf("own mistakes came as %v", own)
	}
}

func TestEitherOfTwoGoodMovesSolvesAMistake(t *testing.T) {
	// Both knights can take the queen. After any other move she gets away, or takes one of them.
	const fen = "6k1/5ppp/8/3q4/8/2N1N3/5PPP/6K1 w - - 0 1"
	for _, move := range []string{"Ncxd5", "Nexd5"} {
		t.Run(move, func(t *testing.T) {
			ann := newPupil(t)
			ann.review("g1", chess.White, fen, "h3", 1)
			d := ann.next(OwnMistakes).Dealt
			if d == nil {
				t.Fatal("it made no puzzle")
			}
			if got := ann.step(d, Step{Move: move}).Dealt; got.Puzzle.Stars != 3 || got.Puzzle.Moves[0].SAN != move {
				t.Errorf("the answer is %+v", got)
			}
		})
	}
}

func TestAMissedMateInOneCountsInAWonGame(t *testing.T) {
	ann := newPupil(t)
	ann.review("g1", chess.White, "6k1/5ppp/8/8/8/8/8/R3R1K1 w - - 0 1", "Ra7", 1)
	if d := ann.next(OwnMistakes).Dealt; d == nil || d.Puzzle.MateIn != 1 {
		t.Errorf("the puzzle is %+v", d)
	}
}

func TestAnErrorWithNoClearAnswerMakesNoPuzzle(t *testing.T) {
	ann := newPupil(t)
	ann.review("many moves are fine", chess.White, chess.StartFEN, missedMate, 3)
	ann.review("the review was wrong", chess.Black, chess.StartFEN, "f3 e5 g4 Qh4", 4)
	if got := ann.summary().Mistakes; got != (MistakeCount{}) {
		t.Errorf("the mistakes are %+v", got)
	}
}

func TestWhichMovesAreRight(t *testing.T) {
	for name, c := range map[string]struct {
		scores []ai.Score
		right  int
	}{
		"one stands out":                  {[]ai.Score{{CP: 300}, {CP: 0}}, 1},
		"one that is a little worse":      {[]ai.Score{{CP: 300}, {CP: 220}, {CP: 0}}, 2},
		"too many to be a puzzle":         {[]ai.Score{{CP: 30}, {CP: 20}, {CP: 10}, {CP: 0}}, 0},
		"the best only loses more slowly": {[]ai.Score{{CP: -500}, {Mate: -1}}, 0},
		"a longer mate, in a won game":    {[]ai.Score{{Mate: 2}, {Mate: 3}, {CP: 1500}, {CP: 1400}}, 0},
	} {
		var lines []ai.Line
		for _, score := range c.scores {
			lines = append(lines, ai.Line{Score: score, PV: []chess.Move{chess.NoMove}})
		}
		if got := len(rightMoves(lines)); got != c.right {
			t.Errorf("%s: %d moves are right, want %d", name, got, c.right)
		}
	}
}

func TestOnlyASidesClearErrorsAreSuspected(t *testing.T) {
	mate := func(moves int) *analysis.Line { return &analysis.Line{Score: analysis.Score{Mate: &moves}} }
	verdict := &review.Review{Moves: []review.Move{
		{Color: chess.White, Mark: review.Blunder, Drop: 60},
		{Color: chess.Black, Mark: review.Mistake, Drop: 11},
		{Color: chess.Black, Mark: review.Inaccuracy, Drop: 7},
		{Color: chess.Black, Mark: review.Inaccuracy, Better: mate(-1)},
		{Color: chess.Black, Mark: review.Inaccuracy, Better: mate(1)},
		{Color: chess.Black, Mark: review.Blunder, Drop: 40},
	}}
	var plies []int
	for _, s := range suspectsIn(origin{}, verdict, chess.Black) {
		plies = append(plies, s.Ply)
	}
	if !slices.Equal(plies, []int{6, 2, 4}) {
		t.Errorf("the suspects are plies %v", plies)
	}
}

func TestAPlayersMistakesAreBounded(t *testing.T) {
	r := newRecord("ann")
	game := func(n int) origin { return origin{Game: fmt.Sprint("g", n), At: int64(n)} }
	for n := range maxGames + 10 {
		r.suspect(game(n), []suspect{{origin: game(n)}})
		for range 2 {
			r.convict(game(n), []mistake{{origin: game(n), Puzzle: puzzle.Puzzle{ID: game(n).Game}}})
		}
	}
	r.suspect(game(0), []suspect{{origin: game(0)}}) // Its record has gone, but it has had its turn.
	if len(r.Games) != maxGames || len(r.Mistakes) != maxMistakes || len(r.Suspects) != 0 || r.dueMistake(time.UnixMilli(0)).origin != game(maxGames+9) {
		t.Errorf("there are %d games, %d mistakes and %d suspects", len(r.Games), len(r.Mistakes), len(r.Suspects))
	}
}
