package pairing

import (
	"cmp"
	"slices"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing/internal/matching"
)

// ArenaPatience is how long someone waits before a rematch or a bad colour is better than no game.
const ArenaPatience = 15 * time.Second

const (
	longestColorRun = 3 // games

	// What a pair costs for each place between them: more among the leaders, who should meet each other.
	costPerPlaceAtTop    = 20
	costPerPlaceAtBottom = 3

	// What else counts against a pair, in places.
	placesPerMeeting = 2
	placesPerClash   = 1
)

// Waiter is someone who is at their device and has no game.
type Waiter struct {
	Player int
	Waited time.Duration
}

// ArenaRequest is the state of an arena at one moment.
type ArenaRequest struct {
	Waiting    []Waiter
	Ranking    []int // all players, best first
	Apart      Apart
	FirstColor chess.Color // the top player's, in a first game
}

// Arena pairs as many of those waiting as it may, and first those who have waited longest. Call it
// every few seconds while two are waiting: an empty answer can change with time alone.
func Arena(h history.History, req ArenaRequest) ([]Board, error) {
	a, err := newArena(h, req)
	if err != nil {
		return nil, err
	}
	// Any two vertices may be matched. Where they may not play, that means that both go on waiting.
	n := len(a.waiting)
	plays := func(i, j int) bool { return j < n && a.mayMeet(a.waiting[i], a.waiting[j]) }
	urgency := append(a.urgency(), 0)
	candidates, _ := matching.New(evenCount(n), func(_, _ int) bool { return true })
	candidates.Minimize(func(i, j int) int { return oneIf(!plays(i, j)) * (urgency[i] + urgency[j]) })
	candidates.Minimize(func(i, j int) int { return oneIf(plays(i, j) && a.ratherNot(a.waiting[i].Player, a.waiting[j].Player)) })
	candidates.Minimize(func(i, j int) int {
		if !plays(i, j) {
			return 0
		}
		return a.cost(a.waiting[i].Player, a.waiting[j].Player)
	})

	var boards []Board
	for i, w := range a.waiting {
		if j := candidates.Mate(i); i < j && plays(i, j) {
			higher, lower, meeting := w.Player, a.waiting[j].Player, NearInRank
			if a.justMet(higher, lower) {
				meeting = NobodyElse
			}
			boards = append(boards, seat(higher, lower, a.colors, alternating(req.FirstColor, len(boards)), meeting))
		}
	}
	return boards, nil
}

type arena struct {
	waiting []Waiter // best first
	alone   bool     // there are only two, and no game whose players could join them
	cards   []history.Card
	colors  []colors
	place   []int
	apart   [][]bool
}

func newArena(h history.History, req ArenaRequest) (a *arena, err error) {
	a = &arena{waiting: slices.Clone(req.Waiting)}
	if a.cards, err = h.ArenaCards(); err != nil {
		return nil, err
	}
	if a.apart, err = req.Apart.table(h.Players); err != nil {
		return nil, err
	}
	if a.place, err = placesIn(req.Ranking, h.Players); err != nil {
		return nil, err
	}
	var players []int
	for _, w := range a.waiting {
		players = append(players, w.Player)
	}
	if _, err = setOf(players, h.Players); err != nil {
		return nil, err
	}
	a.waiting = slices.DeleteFunc(a.waiting, func(w Waiter) bool { // Nobody gets a second game at once.
		return slices.ContainsFunc(a.cards[w.Player], func(e history.Entry) bool { return e.Outcome == history.Playing })
	})
	slices.SortFunc(a.waiting, func(v, w Waiter) int { return cmp.Compare(a.place[v.Player], a.place[w.Player]) })
	a.alone = len(a.waiting) == 2 && !slices.ContainsFunc(h.Rounds, history.Round.Open)
	a.colors = allColors(a.cards)
	return a, nil
}

// urgency numbers the waiting players from 1, for the one who can best be left to wait.
func (a *arena) urgency() []int {
	order := make([]int, len(a.waiting))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		v, w := a.waiting[i], a.waiting[j]
		return cmp.Or(cmp.Compare(v.Waited, w.Waited), cmp.Compare(len(a.cards[w.Player]), len(a.cards[v.Player])), cmp.Compare(j, i))
	})
	urgency := make([]int, len(order))
	for place, i := range order {
		urgency[i] = place + 1
	}
	return urgency
}

func (a *arena) mayMeet(v, w Waiter) bool {
	if a.apart[v.Player][w.Player] {
		return false
	}
	return a.alone || max(v.Waited, w.Waited) >= ArenaPatience || !a.ratherNot(v.Player, w.Player)
}

// ratherNot reports whether the game would be a rematch, or make too long a run of one colour.
func (a *arena) ratherNot(higher, lower int) bool {
	h, l := &a.colors[higher], &a.colors[lower]
	color, _ := allot(h, l, chess.White)
	return a.justMet(higher, lower) || max(h.run(color), l.run(color.Other())) >= longestColorRun
}

func (a *arena) justMet(p, q int) bool {
	last := func(card history.Card, opponent int) bool {
		return len(card) > 0 && card[len(card)-1].Opponent == opponent
	}
	return last(a.cards[p], q) || last(a.cards[q], p)
}

func (a *arena) cost(higher, lower int) int {
	places := a.place[lower] - a.place[higher] + placesPerClash*int(clash(&a.colors[higher], &a.colors[lower]))
	for _, e := range a.cards[higher] {
		places += placesPerMeeting * oneIf(e.Opponent == lower)
	}
	return places * (costPerPlaceAtTop - (costPerPlaceAtTop-costPerPlaceAtBottom)*a.place[higher]/len(a.place))
}
