package pairing_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/standings"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func everyone(players int) (all []int) {
	for p := range players {
		all = append(all, p)
	}
	return all
}

// club makes up what happens around a tournament's pairings.
type club struct{ *rand.Rand }

func newClub(seed int) club { return club{rand.New(rand.NewPCG(uint64(seed), 0))} }

func (c club) result() history.Result {
	if c.IntN(12) == 0 {
		return []history.Result{history.WhiteByForfeit, history.BlackByForfeit, history.BothForfeit}[c.IntN(3)]
	}
	return []history.Result{history.WhiteWins, history.BlackWins, history.Draw}[c.IntN(3)]
}

func (c club) play(boards []pairing.Board) history.Round {
	round := pairing.Round(boards)
	for i, b := range round {
		if b.Result == history.Pending {
			round[i].Result = c.result()
		}
	}
	return round
}

func (c club) apart(players int) (pairs pairing.Apart) {
	for range c.IntN(1 + players/4) {
		pairs = append(pairs, [2]int(c.Perm(players)))
	}
	return pairs
}

// swiss runs a tournament with latecomers, withdrawals and byes, until it ends or cannot be paired.
// It shows each round to watch before it is played; there are no boards if none are legal.
func (c club) swiss(t *testing.T, players, rounds int, watch func(history.History, pairing.SwissRequest, []pairing.Board)) {
	t.Helper()
	h := history.History{Players: players}
	req := pairing.SwissRequest{Rounds: rounds, Apart: c.apart(players), FirstColor: chess.Color(c.IntN(2))}
	var comes, leaves []int
	for range players {
		comes, leaves = append(comes, max(0, c.IntN(30)-26)), append(leaves, 1+c.IntN(8*rounds))
	}
	for round := range rounds {
		var byes history.Round
		req.Present = nil
		for p := range players {
			switch {
			case p >= 2 && (round < comes[p] || round >= leaves[p]):
			case p >= 2 && c.IntN(15) == 0:
				byes = append(byes, history.Alone(p, []history.Result{history.FullBye, history.HalfBye, history.ZeroBye}[c.IntN(3)]))
			default:
				req.Present = append(req.Present, p)
			}
		}
		boards, err := pairing.Swiss(t.Context(), h, req)
		if err != nil && !errors.Is(err, pairing.ErrNoPairing) {
			t.Fatal(err)
		}
		if watch(h, req, boards); err != nil {
			return
		}
		h.Rounds = append(h.Rounds, append(c.play(boards), byes...))
	}
}

func keptApart(apart pairing.Apart, p, q int) bool {
	return slices.Contains(apart, [2]int{p, q}) || slices.Contains(apart, [2]int{q, p})
}

// checkSeating checks that exactly those present have a board, with any bye last and no pair that is kept apart.
func checkSeating(t *testing.T, seed int, boards []pairing.Board, present []int, apart pairing.Apart) {
	t.Helper()
	var seated []int
	for i, b := range boards {
		if seated = append(seated, b.White); b.Black != history.Nobody {
			seated = append(seated, b.Black)
		} else if i != len(boards)-1 {
			t.Fatalf("seed %d: a bye is not last: %v", seed, boards)
		}
		if keptApart(apart, b.White, b.Black) || b.Why.Meeting == "" || b.Why.Higher != b.White && b.Why.Higher != b.Black {
			t.Fatalf("seed %d: board %+v, with %v kept apart", seed, b, apart)
		}
	}
	if slices.Sort(seated); !slices.Equal(seated, present) {
		t.Fatalf("seed %d: %v are seated, and %v present", seed, seated, present)
	}
}

// colorsWith returns a player's Whites less Blacks, and their run of one colour, after a game in that colour.
func colorsWith(card history.Card, color chess.Color) (lead, run int) {
	for _, e := range append(slices.Clone(card), history.Entry{Color: color, Outcome: history.Drew}) {
		switch {
		case !e.Outcome.Played():
		case e.Color == color:
			lead, run = lead+1, run+1
		default:
			lead, run = lead-1, 0
		}
	}
	return lead, run
}

// legalSwiss states the absolute criteria by what they prevent. The opponent of a bye is Nobody.
func legalSwiss(cards []history.Card, req pairing.SwissRequest, white, black int) bool {
	for _, e := range cards[white] {
		if e.Outcome.Played() && e.Opponent == black || black == history.Nobody && !e.Outcome.Played() && e.Outcome.Points() == history.FullPoint {
			return false
		}
	}
	if black == history.Nobody {
		return true
	}
	past := len(cards[white])
	leader := past+1 == req.Rounds && int(max(cards[white].Points(), cards[black].Points())) > past
	whiteLead, whiteRun := colorsWith(cards[white], chess.White)
	blackLead, blackRun := colorsWith(cards[black], chess.Black)
	return !keptApart(req.Apart, white, black) && (leader || max(whiteLead, whiteRun, blackLead, blackRun) <= 2)
}

// canPair tries every way to pair some players.
func canPair(players []int, legal func(white, black int) bool) bool {
	if len(players) == 0 {
		return true
	}
	first, rest := players[0], players[1:]
	for i, other := range rest {
		if (legal(first, other) || legal(other, first)) && canPair(slices.Concat(rest[:i], rest[i+1:]), legal) {
			return true
		}
	}
	return len(players)%2 == 1 && legal(first, history.Nobody) && canPair(rest, legal)
}

func TestSwissKeepsItsRules(t *testing.T) {
	refusals := 0
	for seed := range 150 {
		c := newClub(seed)
		c.swiss(t, 2+c.IntN(22), 3+c.IntN(7), func(h history.History, req pairing.SwissRequest, boards []pairing.Board) {
			cards := must(h.Cards())
			legal := func(white, black int) bool { return legalSwiss(cards, req, white, black) }
			if boards == nil {
				if refusals++; canPair(req.Present, legal) {
					t.Fatalf("seed %d: round %d was refused, and can be paired", seed, len(h.Rounds)+1)
				}
				return
			}
			checkSeating(t, seed, boards, req.Present, req.Apart)
			for _, b := range boards {
				if !legal(b.White, b.Black) {
					t.Fatalf("seed %d: round %d has the illegal board %+v", seed, len(h.Rounds)+1, b)
				}
				if b.Black != history.Nobody && len(h.Rounds) > 0 &&
					(cards[b.White].Points() == cards[b.Black].Points()) != (b.Why.Meeting == pairing.SamePoints) {
					t.Fatalf("seed %d: round %d gives a false reason: %+v", seed, len(h.Rounds)+1, b)
				}
			}
		})
	}
	if refusals == 0 {
		t.Error("no round was refused, so refusals went untested")
	}
}

func TestRoundRobinKeepsItsRules(t *testing.T) {
	for players := 2; players <= 24; players++ {
		for _, double := range []bool{false, true} {
			h, c := history.History{Players: players}, newClub(players)
			games := map[[2]int]int{}
			for _, boards := range must(pairing.RoundRobin(players, double)) {
				checkSeating(t, players, boards, everyone(players), nil)
				for _, b := range boards {
					games[[2]int{b.White, b.Black}]++
				}
				h.Rounds = append(h.Rounds, c.play(boards))
			}
			for p, card := range must(h.Cards()) {
				for q := range p {
					if asWhite, asBlack := games[[2]int{p, q}], games[[2]int{q, p}]; double && (asWhite != 1 || asBlack != 1) || !double && asWhite+asBlack != 1 {
						t.Fatalf("%d players, double %t: %d has White against %d %d times, and Black %d", players, double, p, q, asWhite, asBlack)
					}
				}
				var colors []chess.Color
				var count [2]int
				for _, e := range card {
					if e.Opponent != history.Nobody {
						colors = append(colors, e.Color)
						count[e.Color]++
					}
					if n := len(colors); n >= 3 && colors[n-1] == colors[n-2] && colors[n-1] == colors[n-3] {
						t.Fatalf("%d players, double %t: %d has the colours %v", players, double, p, colors)
					}
				}
				if max(count[0], count[1])-min(count[0], count[1]) > 1 {
					t.Fatalf("%d players, double %t: %d has the colours %v", players, double, p, colors)
				}
			}
		}
	}
}

func TestArenaKeepsItsRules(t *testing.T) {
	const tick = 3 * time.Second
	for seed := range 30 {
		c := newClub(seed)
		players := 2 + c.IntN(15)
		h := history.History{Players: players, Rounds: []history.Round{nil}}
		waited, away := make([]time.Duration, players), make([]bool, players)
		for range 120 {
			busy := make([]bool, players)
			for i, b := range h.Rounds[0] {
				if b.Result == history.Pending && c.IntN(8) == 0 {
					h.Rounds[0][i].Result = c.result()
				} else if b.Result == history.Pending {
					busy[b.White], busy[b.Black] = true, true
				}
			}
			req := pairing.ArenaRequest{Ranking: must(standings.Arena(h, true)).Ranking()}
			free := map[int]bool{}
			for p := range players {
				if away[p] = away[p] != (c.IntN(40) == 0); busy[p] || away[p] {
					waited[p] = 0
				} else {
					req.Waiting, free[p] = append(req.Waiting, pairing.Waiter{Player: p, Waited: waited[p]}), true
				}
			}
			cards, onlyTwo := must(h.ArenaCards()), len(free) == 2 && !h.Rounds[0].Open()
			for _, b := range must(pairing.Arena(h, req)) {
				if !free[b.White] || !free[b.Black] {
					t.Fatalf("seed %d: %+v has someone who is not free", seed, b)
				}
				_, whiteRun := colorsWith(cards[b.White], chess.White)
				_, blackRun := colorsWith(cards[b.Black], chess.Black)
				card := cards[b.White]
				rematch := len(card) > 0 && card[len(card)-1].Opponent == b.Black
				if (rematch || max(whiteRun, blackRun) > 3) && !onlyTwo && max(waited[b.White], waited[b.Black]) < pairing.ArenaPatience {
					t.Fatalf("seed %d: %+v is a rematch or a fourth game in one colour, without need", seed, b)
				}
				delete(free, b.White)
				delete(free, b.Black)
				h.Rounds[0] = append(h.Rounds[0], b.Board)
			}
			for p := range free {
				waitedLess := func(w pairing.Waiter) bool { return w.Waited < waited[p] && !free[w.Player] }
				if waited[p] >= pairing.ArenaPatience && (len(free) > 1 || slices.ContainsFunc(req.Waiting, waitedLess)) {
					t.Fatalf("seed %d: %d is passed over after %v, among %v", seed, p, waited[p], req.Waiting)
				}
			}
			for p := range waited {
				if waited[p] += tick; !free[p] {
					waited[p] = 0
				}
			}
		}
	}
}

func TestLadderKeepsItsRules(t *testing.T) {
	for seed := range 40 {
		c := newClub(seed)
		h := history.History{Players: 8 + c.IntN(25)}
		for range 14 {
			table := must(standings.Ladder(h))
			req := pairing.LadderRequest{Ranking: table.Ranking(), Apart: pairing.Apart{{0, 1}}, Present: c.Perm(h.Players)[:6+c.IntN(h.Players-5)]}
			boards, cards := must(pairing.Ladder(h, req)), must(h.Cards())
			checkSeating(t, seed, boards, slices.Sorted(slices.Values(req.Present)), req.Apart)
			byes := func(p int) int {
				return len(slices.DeleteFunc(slices.Clone(cards[p]), func(e history.Entry) bool { return e.Outcome != history.LeftOver }))
			}
			here := slices.DeleteFunc(table.Ranking(), func(p int) bool { return !slices.Contains(req.Present, p) })
			for _, b := range boards {
				if b.Black == history.Nobody {
					if slices.ContainsFunc(req.Present, func(p int) bool { return byes(p) < byes(b.White) }) {
						t.Fatalf("seed %d: %d has another bye out of turn", seed, b.White)
					}
					continue
				}
				if card := cards[b.White]; len(card) > 0 && card[len(card)-1].Opponent == b.Black && card[len(card)-1].Outcome.Played() {
					t.Fatalf("seed %d: %+v repeats the last round", seed, b)
				}
				// Four recent opponents, one kept apart and a bye can stand between them.
				if gap := slices.Index(here, b.White) - slices.Index(here, b.Black); max(gap, -gap) > 7 {
					t.Fatalf("seed %d: %+v are %d places apart", seed, b, gap)
				}
			}
			h.Rounds = append(h.Rounds, c.play(boards))
		}
	}
}
