package pairing

import (
	"cmp"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/history"
)

// need is how much a player is due a colour.
type need int

const (
	noNeed need = iota
	mild
	strong
	absolute
)

// colors is what a player's games so far say about their next colour.
type colors struct {
	had       []chess.Color
	imbalance int // how many more games they have had in one colour than in the other
	due       chess.Color
	need      need
}

func colorsOf(card history.Card) colors {
	var c colors
	var count [2]int
	for _, e := range card {
		if e.Outcome.Played() {
			c.had = append(c.had, e.Color)
			count[e.Color]++
		}
	}
	if len(c.had) == 0 {
		return c
	}
	rarer, last := chess.White, c.had[len(c.had)-1]
	if count[chess.Black] < count[chess.White] {
		rarer = chess.Black
	}
	c.imbalance = count[rarer.Other()] - count[rarer]
	switch {
	case c.imbalance > 1:
		c.due, c.need = rarer, absolute
	case c.run(last) >= 2:
		c.due, c.need = last.Other(), absolute
	case c.imbalance == 1:
		c.due, c.need = rarer, strong
	default:
		c.due, c.need = last.Other(), mild
	}
	return c
}

// run counts the latest games in a row that were in one colour.
func (c *colors) run(color chess.Color) (n int) {
	for n < len(c.had) && c.had[len(c.had)-1-n] == color {
		n++
	}
	return n
}

// clash returns the lesser need of two players who are due the same colour, or else noNeed.
func clash(a, b *colors) need {
	if a.due != b.due {
		return noNeed
	}
	return min(a.need, b.need)
}

// allot returns the colour of the higher-ranked of two players. They get byLot if neither has played.
func allot(higher, lower *colors, byLot chess.Color) (chess.Color, ColorRule) {
	switch {
	case higher.need == noNeed && lower.need == noNeed:
		return byLot, ByLot
	case higher.need == noNeed:
		return lower.due.Other(), BothSuited
	case clash(higher, lower) == noNeed:
		return higher.due, BothSuited
	}
	lead := cmp.Compare(higher.need, lower.need)
	if lead == 0 && higher.need == absolute {
		lead = cmp.Compare(higher.imbalance, lower.imbalance)
	}
	switch {
	case lead > 0:
		return higher.due, MoreDue
	case lead < 0:
		return higher.due.Other(), MoreDue
	}
	for i, j := len(higher.had)-1, len(lower.had)-1; i >= 0 && j >= 0; i, j = i-1, j-1 {
		if higher.had[i] != lower.had[j] {
			return lower.had[j], Alternated
		}
	}
	return higher.due, HigherDue
}

// alternating returns first at places 0, 2, 4… of a list, and the other colour between them.
func alternating(first chess.Color, place int) chess.Color {
	if place%2 == 0 {
		return first
	}
	return first.Other()
}

// seat makes the board of two players, each with their colours so far.
func seat(higher, lower int, all []colors, byLot chess.Color, meeting Meeting) Board {
	color, rule := allot(&all[higher], &all[lower], byLot)
	why := Why{meeting, higher, rule}
	if color == chess.White {
		return newBoard(higher, lower, why)
	}
	return newBoard(lower, higher, why)
}

func allColors(cards []history.Card) []colors {
	all := make([]colors, len(cards))
	for player, card := range cards {
		all[player] = colorsOf(card)
	}
	return all
}
