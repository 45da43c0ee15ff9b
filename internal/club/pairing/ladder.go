package pairing

import (
	"cmp"
	"slices"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing/internal/matching"
)

// recentRounds is for how many rounds two players who have met are kept from meeting again.
const recentRounds = 4

// LadderRequest is who has come to a round of a ladder.
type LadderRequest struct {
	Present    []int
	Ranking    []int // all players, best first
	Apart      Apart
	FirstColor chess.Color // the top player's, in a first game
}

// Ladder pairs those present with their neighbours on a Keizer ladder. It returns the boards in
// order, with the bye last. Only players kept apart can make that [ErrNoPairing].
func Ladder(h history.History, req LadderRequest) ([]Board, error) {
	cards, err := cardsBeforeRound(h)
	if err != nil {
		return nil, err
	}
	apart, err := req.Apart.table(h.Players)
	if err != nil {
		return nil, err
	}
	place, err := placesIn(req.Ranking, h.Players)
	if err != nil {
		return nil, err
	}
	if _, err := setOf(req.Present, h.Players); err != nil {
		return nil, err
	}
	if len(req.Present) < 2 {
		return nil, ErrFewPlayers
	}
	present := slices.SortedFunc(slices.Values(req.Present), func(p, q int) int { return cmp.Compare(place[p], place[q]) })
	bye, colors := len(present), allColors(cards)

	candidates, ok := matching.New(evenCount(len(present)), func(i, j int) bool { return j == bye || !apart[present[i]][present[j]] })
	if !ok {
		return nil, ErrNoPairing
	}
	prefer := func(forBye func(i int) int, forGame func(i, j int) int) {
		candidates.Minimize(func(i, j int) int {
			if j == bye {
				return forBye(i)
			}
			return forGame(i, j)
		})
	}
	noBye, noGame := func(int) int { return 0 }, func(_, _ int) int { return 0 }
	met := func(i, j, roundsAgo int) bool {
		card := cards[present[i]]
		at := len(card) - roundsAgo
		return at >= 0 && card[at].Opponent == present[j] && card[at].Outcome.Played()
	}

	prefer(func(i int) int { return byesOn(cards[present[i]]) }, noGame)
	for ago := 1; ago <= recentRounds; ago++ {
		prefer(noBye, func(i, j int) int { return oneIf(met(i, j, ago)) })
	}
	prefer(func(i int) int { return bye - i }, noGame)
	prefer(noBye, func(i, j int) int { return (j - i) * (j - i) }) // Squared: two small gaps are better than one wide one.
	prefer(noBye, func(i, j int) int { return int(clash(&colors[present[i]], &colors[present[j]])) })

	var boards []Board
	for i, higher := range present {
		if j := candidates.Mate(i); i < j && j != bye {
			meeting := NearInRank
			for ago := 1; ago <= recentRounds; ago++ {
				if met(i, j, ago) {
					meeting = NobodyElse
				}
			}
			boards = append(boards, seat(higher, present[j], colors, alternating(req.FirstColor, len(boards)), meeting))
		}
	}
	if len(present)%2 == 1 {
		player := present[candidates.Mate(bye)]
		boards = append(boards, Board{history.Alone(player, history.Bye), Why{Meeting: TurnForBye, Higher: player}})
	}
	return boards, nil
}

func byesOn(card history.Card) (n int) {
	for _, e := range card {
		n += oneIf(e.Outcome == history.LeftOver)
	}
	return n
}
