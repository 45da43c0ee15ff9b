package standings

import (
	"cmp"
	"slices"

	"github.com/chessroom/chessroom/internal/club/history"
)

// rung is the difference in value between neighbours on a ladder. Its halves and thirds are whole.
const rung = 6

// Ladder ranks by the Keizer system. Each place has a value, and a player scores their own value
// and a share of one for each round. After every round, all rounds so far are scored again with the
// values from before it, which gives the new places. Round 1 takes them from the start order.
func Ladder(h history.History) (Table, error) {
	cards, err := h.Cards()
	if err != nil {
		return Table{}, err
	}
	order, points := make([]int, len(cards)), make([]int, len(cards))
	for player := range order {
		order[player] = player
	}
	for rounds := 1; rounds < len(h.Rounds); rounds++ {
		values := valuesOf(order)
		for player, card := range cards {
			points[player] = values[player]
			scoreLadderCard(card[:rounds], values[player], values, func(_ history.Entry, earned int) { points[player] += earned })
		}
		slices.SortStableFunc(order, func(p, q int) int { return cmp.Compare(points[q], points[p]) })
	}

	values, rows := valuesOf(order), make([]Row, len(cards))
	for place, player := range order {
		row := newRow(player)
		row.Value, row.Points, row.TieBreaks[PreviousPlace] = values[player], float64(values[player]), float64(place+1)
		scoreLadderCard(cards[player], values[player], values, func(e history.Entry, earned int) { row.add(e, float64(earned)) })
		rows[player] = row
	}
	return rank(rows, PreviousPlace), nil
}

// valuesOf returns each player's value. The top is worth about three times the bottom.
func valuesOf(order []int) []int {
	values, bottom := make([]int, len(order)), (len(order)+1)/2
	for place, player := range order {
		values[player] = rung * (bottom + len(order) - 1 - place)
	}
	return values
}

// scoreLadderCard calls earn for each round.
func scoreLadderCard(card history.Card, own int, values []int, earn func(history.Entry, int)) {
	// Each round attended excuses one absence, so that nobody climbs by staying away.
	excused := count(card, func(o history.Outcome) bool { return !isSkipped(o) })
	for _, e := range card {
		earned := 0
		switch e.Outcome {
		case history.Won:
			earned = values[e.Opponent]
		case history.Drew:
			earned = values[e.Opponent] / 2
		case history.LeftOver, history.GivenFull, history.WonByForfeit:
			earned = own * 2 / 3
		case history.GivenHalf:
			earned = own / 2
		case history.Absent:
			if excused > 0 {
				earned, excused = own/3, excused-1
			}
		}
		earn(e, earned)
	}
}
