package history

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

func TestCardsHaveAnEntryForEveryRound(t *testing.T) {
	cards, err := History{3, []Round{{{0, 1, BlackByForfeit}}, {{2, 0, Draw}, Alone(1, HalfBye)}}}.Cards()
	want := []Card{
		{{1, chess.White, LostByForfeit}, {2, chess.Black, Drew}},
		{{0, chess.Black, WonByForfeit}, {Opponent: Nobody, Outcome: GivenHalf}},
		{{Opponent: Nobody, Outcome: Absent}, {0, chess.White, Drew}},
	}
	if diff := cmp.Diff(want, cards); diff != "" || err != nil {
		t.Fatal(diff, err)
	}
	if got := cards[1].Points().Float(); got != 1.5 {
		t.Errorf("a forfeit won and a half-point bye make %v", got)
	}
}

func TestImpossibleRoundsAreRefused(t *testing.T) {
	for name, round := range map[string]Round{
		"an unknown player":      {{0, 3, Draw}},
		"no White":               {{Nobody, 1, Bye}},
		"a game against oneself": {{1, 1, Draw}},
		"two boards at once":     {{0, 1, Draw}, Alone(1, Bye)},
		"a bye for two":          {{0, 1, Bye}},
		"a game for one":         {Alone(0, WhiteWins)},
		"an unknown result":      {{0, 1, "2-0"}},
	} {
		if _, err := (History{3, []Round{round}}).Cards(); !errors.Is(err, ErrInvalid) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestLimits(t *testing.T) {
	if _, err := (History{MaxPlayers, make([]Round, MaxRounds)}).Cards(); err != nil {
		t.Error(err)
	}
	for key, h := range map[string]History{
		"tournament.manyPlayers": {Players: MaxPlayers + 1},
		"tournament.manyRounds":  {2, make([]Round, MaxRounds+1)},
	} {
		if _, err := h.Cards(); words.Of(err) == nil || words.Of(err).Key != key {
			t.Errorf("got %v, want %s", err, key)
		}
	}
}

func TestStartOrder(t *testing.T) {
	got := StartOrder([]Entrant{{"Cy", 0}, {"Di", 900}, {"Bo", 1200}, {"Ann", 900}, {"Cy", 0}})
	if want := []int{2, 3, 1, 0, 4}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
