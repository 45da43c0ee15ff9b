package rating

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/chessroom/chessroom/internal/club/history"
)

func TestGlickmansExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After([]Game{
		{Rating{1400, 30, 0.06}, history.FullPoint},
		{Rating{1550, 100, 0.06}, 0},
		{Rating{1700, 300, 0.06}, 0},
	})
	// The paper rounds as it goes, and prints 1464.06, 151.52 and 0.05999.
	if math.Abs(got.Value-1464.0507) > 1e-4 || math.Abs(got.Deviation-151.5165) > 1e-4 || math.Abs(got.Volatility-0.059996) > 1e-6 {
		t.Errorf("got %+v", got)
	}
}

func TestAPeriodWithoutGamesOnlyAddsDoubt(t *testing.T) {
	got := Rating{1700, 200, 0.06}.After(nil)
	if got.Value != 1700 || got.Volatility != 0.06 || math.Abs(got.Deviation-200.2714) > 1e-4 {
		t.Errorf("got %+v", got)
	}
	if got := Newcomer().After(nil); got != Newcomer() {
		t.Errorf("a newcomer became %+v", got)
	}
}

func TestReplay(t *testing.T) {
	before := slices.Repeat([]Rating{Newcomer()}, 5)
	h := history.History{Players: 5, Rounds: []history.Round{{
		{White: 0, Black: 1, Result: history.WhiteWins},
		{White: 2, Black: 3, Result: history.WhiteByForfeit},
		history.Alone(4, history.Bye),
	}}}
	after, err := Replay(before, h)
	if err != nil || math.Round(after[0].Value) != 1662 || math.Round(after[1].Value) != 1338 || !slices.Equal(after[2:], before[2:]) {
		t.Fatalf("got %+v (error: %v)", after, err)
	}
	h.Rounds[0][0].Result = history.BlackWins
	if corrected, _ := Replay(before, h); corrected[0] != after[1] || corrected[1] != after[0] {
		t.Errorf("the corrected result gives %+v, and the first gave %+v", corrected, after)
	}
	if _, err := Replay(before[1:], h); !errors.Is(err, history.ErrInvalid) {
		t.Errorf("too few ratings: %v", err)
	}
}

func TestMorePointsNeverGiveALowerRating(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	someone := func() Rating { return Rating{3000 * random.Float64(), 30 + 320*random.Float64(), 0.06} }
	for range 2000 {
		r, opponent := someone(), someone()
		lost, drew, won := r.After([]Game{{opponent, 0}}), r.After([]Game{{opponent, history.HalfPoint}}), r.After([]Game{{opponent, history.FullPoint}})
		if !slices.IsSorted([]float64{lost.Value, drew.Value, won.Value}) || !(lost.Value < r.Value && r.Value < won.Value) {
			t.Fatalf("%+v against %+v: lost %+v, drew %+v, won %+v", r, opponent, lost, drew, won)
		}
	}
}
