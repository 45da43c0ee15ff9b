package pairing_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/words"
)

// past reads rounds of start numbers, such as "1>3 4=2 5<6 7*8 9": a win, a draw, a loss, a game in play and a bye.
func past(players int, rounds ...string) history.History {
	results := map[rune]history.Result{'>': history.WhiteWins, '=': history.Draw, '<': history.BlackWins, '*': history.Pending, 0: history.Bye}
	h := history.History{Players: players}
	for _, text := range rounds {
		var round history.Round
		for board := range strings.FieldsSeq(text) {
			var white, black int
			var sign rune
			_, _ = fmt.Sscanf(board, "%d%c%d", &white, &sign, &black) // A bye stops it early.
			round = append(round, history.Board{White: white - 1, Black: black - 1, Result: results[sign]})
		}
		h.Rounds = append(h.Rounds, round)
	}
	return h
}

// explained writes boards with their reasons, or an error's key.
func explained(boards []pairing.Board, err error) string {
	if phrase := words.Of(err); phrase != nil {
		return phrase.Key
	} else if err != nil {
		return err.Error()
	}
	var lines []string
	for _, b := range boards {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%d-%d %s %s", b.White+1, b.Black+1, b.Why.Meeting, b.Why.Color)))
	}
	return strings.Join(lines, ", ")
}

type example struct{ name, got, want string }

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		if e.got != e.want {
			t.Errorf("%s:\n got %s\nwant %s", e.name, e.got, e.want)
		}
	}
}

func TestSwiss(t *testing.T) {
	swiss := func(h history.History, req pairing.SwissRequest) string {
		if req.Rounds = 4; req.Present == nil {
			req.Present = everyone(h.Players)
		}
		return explained(pairing.Swiss(t.Context(), h, req))
	}
	var all pairing.SwissRequest
	check(t, []example{
		{"the top half meets the bottom half", swiss(past(5), all), "1-3 firstRound lot, 4-2 firstRound lot, 5-0 lowestForBye"},
		{"the lot may give Black", swiss(past(2), pairing.SwissRequest{FirstColor: chess.Black}), "2-1 firstRound lot"},
		{"two are kept apart", swiss(past(4), pairing.SwissRequest{Apart: pairing.Apart{{2, 0}}}), "1-4 firstRound lot, 3-2 firstRound lot"},
		{"one sits out", swiss(past(5), pairing.SwissRequest{Present: []int{4, 3, 2, 0}}), "1-4 firstRound lot, 5-3 firstRound lot"},
		{"winners meet winners", swiss(past(4, "1>3 4<2"), all), "2-1 samePoints suited, 3-4 samePoints suited"},
		{"both are due Black", swiss(past(4, "1>3 4>2"), all), "4-1 samePoints higher, 2-3 samePoints higher"},
		{"a lone leader moves down", swiss(past(4, "1>3 4=2"), all), "2-1 aloneOnPoints suited, 3-4 noneOnPoints suited"},
		{
			"the third of three winners moves down", swiss(past(6, "1>4 5<2 3>6"), all),
			"2-1 samePoints suited, 4-3 leftOnPoints suited, 6-5 samePoints suited",
		},
		{
			"winners part so that two who are kept apart have a game",
			swiss(past(4, "1>3 4<2"), pairing.SwissRequest{Apart: pairing.Apart{{2, 3}}}), "4-1 toPairEveryone higher, 2-3 toPairEveryone higher",
		},
		{"a latecomer has no colour due", swiss(past(4, "1>2 3"), all), "3-1 samePoints suited, 2-4 samePoints suited"},
		{"all have met", swiss(past(2, "1=2"), all), "pairing.noneLegal"},
		{"a result is missing", swiss(past(4, "1>3 4*2"), all), "pairing.roundOpen"},
		{"the last round is over", swiss(past(9, "1", "2", "3", "4"), all), "pairing.noRoundLeft"},
		{"nobody is there", swiss(past(4), pairing.SwissRequest{Present: []int{}}), "pairing.fewPlayers"},
		{"too many are there", swiss(past(history.MaxPlayers+1), all), "tournament.manyPlayers"},
	})
}

func TestSwissPairsTheLargestField(t *testing.T) {
	const players = history.MaxPlayers
	boards := must(pairing.Swiss(t.Context(), past(players), pairing.SwissRequest{Present: everyone(players), Rounds: 9}))
	checkSeating(t, 0, boards, everyone(players), nil)
	for i, b := range boards {
		if min(b.White, b.Black) != i || max(b.White, b.Black) != i+players/2 {
			t.Fatalf("board %d is %+v", i+1, b)
		}
	}
}

// endsAfter is a context that is cancelled once it has been asked some number of times.
type endsAfter struct {
	context.Context
	asks int
}

func (c *endsAfter) Err() error {
	if c.asks--; c.asks < 0 {
		return context.Canceled
	}
	return nil
}

func TestSwissCanBeCancelledAtAnyStep(t *testing.T) {
	h, req := past(8, "1>5 6=2 3<7 8=4"), pairing.SwissRequest{Present: everyone(8), Rounds: 5}
	for asks := 0; ; asks++ {
		ctx := &endsAfter{t.Context(), asks}
		boards, err := pairing.Swiss(ctx, h, req)
		if ctx.asks >= 0 && asks > 10 {
			return // It ran to its end.
		}
		if !errors.Is(err, context.Canceled) || boards != nil {
			t.Fatalf("cancelled at step %d: %v, %v", asks, boards, err)
		}
	}
}

func TestRequestsMustNameKnownPlayersOnce(t *testing.T) {
	h, two := past(2), everyone(2)
	for i, got := range []string{
		explained(pairing.Swiss(t.Context(), h, pairing.SwissRequest{Present: []int{0, 2}, Rounds: 1})),
		explained(pairing.Swiss(t.Context(), h, pairing.SwissRequest{Present: two, Apart: pairing.Apart{{0, -1}}, Rounds: 1})),
		explained(pairing.Ladder(h, pairing.LadderRequest{Present: []int{1, 1}, Ranking: two})),
		explained(pairing.Ladder(h, pairing.LadderRequest{Present: two, Ranking: two[:1]})),
		explained(pairing.Arena(h, pairing.ArenaRequest{Waiting: []pairing.Waiter{{Player: 5}}, Ranking: two})),
	} {
		if !strings.HasPrefix(got, history.ErrInvalid.Error()) {
			t.Errorf("request %d: %s", i, got)
		}
	}
}

func TestRoundRobin(t *testing.T) {
	table := func(players int, double bool) string {
		rounds, err := pairing.RoundRobin(players, double)
		if err != nil {
			return explained(nil, err)
		}
		var text []string
		for _, boards := range rounds {
			text = append(text, spell(pairing.Round(boards)))
		}
		return strings.Join(text, "; ")
	}
	check(t, []example{
		{"six players", table(6, false), "1-6 2-5 3-4; 6-4 5-3 1-2; 2-6 3-1 4-5; 6-5 1-4 2-3; 3-6 4-2 5-1"},
		{"three, twice", table(3, true), "2-3 1-0; 3-1 2-0; 1-2 3-0; 3-2 1-0; 2-1 3-0; 1-3 2-0"},
		{"a match", table(2, true), "1-2; 2-1"},
		{"one player", table(1, false), "pairing.fewPlayers"},
		{"too long", table(history.MaxRounds+1, false), "tournament.manyRounds"},
	})
}

func TestArena(t *testing.T) {
	// arena takes start numbers, each with how many seconds they have waited.
	arena := func(h history.History, waiting map[int]int, apart ...[2]int) string {
		req := pairing.ArenaRequest{Ranking: everyone(h.Players), Apart: apart}
		for number, seconds := range waiting {
			req.Waiting = append(req.Waiting, pairing.Waiter{Player: number - 1, Waited: time.Duration(seconds) * time.Second})
		}
		return explained(pairing.Arena(h, req))
	}
	type waits = map[int]int
	check(t, []example{
		{"neighbours open", arena(past(5), waits{1: 0, 2: 0, 3: 0, 4: 0, 5: 0}), "1-2 nearInRank lot, 4-3 nearInRank lot"},
		{"the last to come waits", arena(past(3), waits{1: 1, 2: 0, 3: 2}), "1-3 nearInRank lot"},
		{"who has played most waits", arena(past(4, "1>4"), waits{1: 0, 2: 0, 3: 0}), "2-3 nearInRank lot"},
		{"opponents and colours change", arena(past(4, "1>2 4<3"), waits{1: 0, 2: 0, 3: 0, 4: 0}), "3-1 nearInRank suited, 2-4 nearInRank suited"},
		{"no rematch while others may finish", arena(past(4, "1>2 4*3"), waits{1: 14, 2: 14}), ""},
		{"but no long wait either", arena(past(4, "1>2 4*3"), waits{1: 15, 2: 15}), "2-1 nobodyElse suited"},
		{"two alone play on at once", arena(past(4, "1>2"), waits{1: 0, 2: 0}), "2-1 nobodyElse suited"},
		{"unless they are kept apart", arena(past(2), waits{1: 99, 2: 99}, [2]int{0, 1}), ""},
		{"nobody has two games", arena(past(3, "1*2"), waits{1: 99, 3: 99}), ""},
		{"nobody waits", arena(past(0), nil), ""},
	})
}

func TestLadder(t *testing.T) {
	ladder := func(h history.History, present []int, apart ...[2]int) string {
		return explained(pairing.Ladder(h, pairing.LadderRequest{Present: present, Ranking: everyone(h.Players), Apart: apart}))
	}
	check(t, []example{
		{"neighbours among those present", ladder(past(9), []int{8, 0, 3, 4, 6}), "1-4 nearInRank lot, 7-5 nearInRank lot, 9-0 turnForBye"},
		{"the bye goes round", ladder(past(3, "1>2 3"), everyone(3)), "3-1 nearInRank suited, 2-0 turnForBye"},
		{"the oldest meeting is repeated first", ladder(past(4, "1>4 2>3", "3>1 4>2", "1>2 3>4"), everyone(4)), "4-1 nobodyElse suited, 2-3 nobodyElse suited"},
		{"a meeting is forgotten", ladder(past(4, "1>2 4>3", "", "", "", ""), everyone(4)), "2-1 nearInRank suited, 3-4 nearInRank suited"},
		{"two who are kept apart", ladder(past(2), everyone(2), [2]int{0, 1}), "pairing.noneLegal"},
		{"one alone", ladder(past(2), []int{1}), "pairing.fewPlayers"},
	})
}

func TestSuggest(t *testing.T) {
	suggest := func(players, minutes int, manyDays bool) string {
		return fmt.Sprint(pairing.Suggest(pairing.Occasion{Players: players, Time: time.Duration(minutes) * time.Minute, Initial: 5 * time.Minute, ManyDays: manyDays}))
	}
	check(t, []example{
		{"four, with time to spare", suggest(4, 75, false), "{roundRobin 6 true}"},
		{"four, a minute short of that", suggest(4, 74, false), "{roundRobin 3 false}"},
		{"sixteen for an hour", suggest(16, 60, false), "{swiss 4 false}"},
		{"sixteen for a day", suggest(16, 480, false), "{swiss 7 false}"},
		{"thirty for an hour", suggest(30, 60, false), "{arena 0 false}"},
		{"a term", suggest(30, 60, true), "{ladder 0 false}"},
		{"nothing known", suggest(0, 0, false), "{arena 0 false}"},
	})
}

func TestSwissFit(t *testing.T) {
	fit := func(players, rounds int) string { return fmt.Sprintln(pairing.SwissFit(players, rounds)) }
	check(t, []example{
		{"8 in 2", fit(8, 2), "tooFew 4\n"},
		{"8 in 3", fit(8, 3), "fits 4\n"},
		{"8 in 5", fit(8, 5), "tooMany 4\n"},
		{"8 in 8", fit(8, 8), "impossible 4\n"},
		{"7 in 7", fit(7, 7), "tooMany 4\n"},
	})
}
