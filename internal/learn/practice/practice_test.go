package practice

import (
	"errors"
	"math"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
)

// The solver is a model: they solve a puzzle with the chance that Elo gives their true strength.
func TestPuzzlesFindTheirSolver(t *testing.T) {
	t.Parallel()
	all := puzzle.BuiltIn()
	ratingAt := func(percentile int) int { return all[len(all)*percentile/100].Rating }
	for _, percentile := range []int{5, 50, 95} {
		strength := ratingAt(percentile) + easierBy
		dice, r := rand.New(rand.NewPCG(uint64(strength), 1)), newRecord("ann")
		const warmUp, counted = 30, 40
		var total int
		for i := range warmUp + counted {
			d := r.next(Mixed, time.Time{}, dice.IntN)
			p, _ := d.puzzle()
			if i == 0 && p.Rating > max(firstRating, ratingAt(5)) {
				t.Errorf("a beginner's first puzzle is rated %d", p.Rating)
			}
			if i >= warmUp {
				total += p.Rating
			}
			d.Try.Ending = p.Solution[0]
			r.score(d, p, dice.Float64() < 1/(1+math.Pow(10, float64(p.Rating-strength)/400)), time.Time{})
		}
		if off := total/counted - (strength - easierBy); max(off, -off) > 200 {
			t.Errorf("a solver of %d gets puzzles of %d", strength, total/counted)
		}
	}
}

func TestAThemeRepeatsOnlyOnceItIsUsedUp(t *testing.T) {
	t.Parallel()
	var size int
	for _, p := range puzzle.BuiltIn() {
		if p.Has(puzzle.Skewer) {
			size++
		}
	}
	r, seen := newRecord("ann"), map[string]bool{}
	var first string
	for i := range size + 1 {
		d := r.next(Choice(puzzle.Skewer), time.Time{}, rand.New(rand.NewPCG(1, uint64(i))).IntN)
		p, _ := d.puzzle()
		if i == 0 {
			first = p.ID
		}
		d.Try.Ending = p.Solution[0]
		r.score(d, p, true, time.Time{})
		if again := i == size; !p.Has(puzzle.Skewer) || seen[p.ID] != again || (d.Change == nil) != again || again && p.ID != first {
			t.Fatalf("deal %d of %d is %+v", i+1, size, d)
		}
		seen[p.ID] = true
	}
}

func TestManyWindowsShareOnePuzzleAndOneReward(t *testing.T) {
	ann := newPupil(t)
	atOnce := func(act func()) {
		var windows sync.WaitGroup
		for range 4 {
			windows.Go(act)
		}
		windows.Wait()
	}
	atOnce(func() { ann.next(Mixed) })
	d := ann.next(Mixed).Dealt
	if d.Number != 1 {
		t.Fatalf("four windows were dealt %d puzzles", d.Number)
	}
	atOnce(func() { ann.step(d, Step{Move: ann.solution(d)[0]}) })
	state := ann.solve(d)
	got := state.Summary
	if got.Solved != 1 || got.Tried != 1 || got.Stars != 3 || got.Streak != 1 || got.Rating != firstRating+*state.Dealt.Change || got.Rating <= firstRating {
		t.Errorf("one puzzle came to %+v", got)
	}

	ann.next(Mixed)
	if _, err := ann.Take(t.Context(), ann.id, d.Number, Step{Hint: 1}); !errors.Is(err, ErrStale) {
		t.Errorf("a step in the last puzzle gave %v", err)
	}
}

func TestAMissCountsAtOnceAndOnce(t *testing.T) {
	ann := newPupil(t)
	d := ann.next(Mixed).Dealt
	missed := ann.step(d, Step{Hint: hintPiece}).Summary
	if missed.Rating >= firstRating || missed.Tried != 1 {
		t.Fatalf("a miss came to %+v", missed)
	}
	ann.next(Choice(puzzle.MateIn1))
	if back := ann.next(Mixed).Dealt; back.Number != d.Number || back.Puzzle.Hint.Step != hintPiece {
		t.Errorf("after another theme the puzzle is %+v", back)
	}
	if got := ann.solve(d).Summary; got.Rating != missed.Rating || got.Tried != 1 || got.Solved != 1 || got.Unaided != 0 || got.Stars != 2 {
		t.Errorf("solving it then came to %+v", got)
	}

	skipped := ann.next(Mixed).Dealt.Number
	for range 2 {
		if state := need(ann.Next(t.Context(), ann.id, Mixed, skipped)); state.Dealt.Number != skipped+1 || state.Summary.Tried != 2 {
			t.Errorf("skipping gave %+v", state)
		}
	}
}

func TestAnIdeaHalvesTheGainAndARatingHasAFloor(t *testing.T) {
	start := rating{Value: firstRating}
	if whole, half := start.after(firstRating, true, false), start.after(firstRating, true, true); whole.Value != 720 || half.Value != 660 {
		t.Errorf("an even puzzle leads to %d, and with an idea to %d", whole.Value, half.Value)
	}
	if low := (rating{Value: lowestRating}).after(lowestRating, false, false); low.Value != lowestRating {
		t.Errorf("the rating fell to %d", low.Value)
	}
}

func TestPracticeIsErasedWithItsPlayer(t *testing.T) {
	ann := newPupil(t)
	ann.solve(ann.next(Mixed).Dealt)
	ann.check(ann.store.ErasePlayer(t.Context(), ann.id))
	if _, err := ann.Next(t.Context(), ann.id, Mixed, 0); !errors.Is(err, players.ErrUnknown) {
		t.Errorf("a request that the erasure overtook gave %v", err)
	}
	if _, err := ann.records.Get(t.Context(), ann.id); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("reading the record gave %v", err)
	}
}

func TestDamagedPracticeBeginsAgain(t *testing.T) {
	ann := newPupil(t)
	damaged := store.Doc{Kind: recordKind.Name, ID: ann.id, Head: store.Head{Seq: 1, ID: "x"}, Data: []byte("{")}
	ann.check(ann.store.PutDoc(t.Context(), damaged, store.Head{}))
	if ann.summary().Rating != firstRating || ann.next(Mixed).Dealt.Number != 1 {
		t.Error("the player has no fresh start")
	}
}
