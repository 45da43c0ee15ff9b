package ledger

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/tournament"
)

var anyResult = []history.Result{history.WhiteWins, history.BlackWins, history.Draw, history.WhiteByForfeit, history.Pending}

// randomCup has five rounds, each a step of time after the last.
func randomCup(dice *rand.Rand, id string, players int, start, step int64) *tournament.State {
	s := &tournament.State{ID: id, Settings: tournament.Settings{Rated: true}}
	for _, who := range dice.Perm(2 * players)[:players] {
		s.Entrants = append(s.Entrants, tournament.Entrant{ID: fmt.Sprint("player ", who)})
	}
	for r := range int64(5) {
		round, seats := tournament.Round{StartedAt: start + r*step}, dice.Perm(players)
		for i := 0; i+1 < players; i += 2 {
			game := history.Board{White: seats[i], Black: seats[i+1], Result: anyResult[dice.IntN(len(anyResult))]}
			round.Boards = append(round.Boards, tournament.Board{Board: pairing.Board{Board: game}})
		}
		s.Rounds = append(s.Rounds, round)
	}
	return s
}

func foldOf(all map[string][]period) *book {
	b := newBook()
	b.replace(all)
	return b
}

// Tournaments that overlap come, change, are told of twice and go, in any order.
func TestAnyPathGivesTheNumbersOfACleanRun(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	kept, cups, all := foldOf(nil), map[string]*tournament.State{}, map[string][]period{}
	for step := range 500 {
		id := fmt.Sprint("cup ", dice.IntN(8))
		switch s := cups[id]; {
		case s == nil:
			cups[id] = randomCup(dice, id, 6, dice.Int64N(20), dice.Int64N(5))
		case dice.IntN(10) == 0:
			delete(cups, id)
		default:
			s.Rounds[dice.IntN(5)].Boards[dice.IntN(3)].Result = anyResult[dice.IntN(len(anyResult))]
		}
		if all[id] = nil; cups[id] != nil {
			all[id] = periodsOf(cups[id])
		}
		kept.replace(map[string][]period{id: all[id]})
		if clean := foldOf(all); !reflect.DeepEqual(kept.entries, clean.entries) {
			t.Fatalf("after step %d:\n%v\nbut a clean run gives\n%v", step, kept.entries, clean.entries)
		}
	}
	if len(kept.entries) == 0 {
		t.Error("nobody was rated")
	}
}

// Storing a result costs the ratings nothing. This is what the next reader pays, beside a node's first.
func BenchmarkFold(b *testing.B) {
	for _, past := range []int{10, 1000} {
		dice, all := rand.New(rand.NewPCG(1, 2)), map[string][]period{}
		var last *tournament.State
		for i := range past {
			last = randomCup(dice, fmt.Sprint(i), 30, int64(10*i), 1)
			all[last.ID] = periodsOf(last)
		}
		b.Run(fmt.Sprint("whole/", past), func(b *testing.B) {
			for b.Loop() {
				foldOf(all)
			}
		})
		b.Run(fmt.Sprint("result/", past), func(b *testing.B) {
			kept := foldOf(all)
			for i := 0; b.Loop(); i++ {
				last.Rounds[4].Boards[0].Result = anyResult[i%2]
				kept.replace(map[string][]period{last.ID: periodsOf(last)})
			}
		})
	}
}
