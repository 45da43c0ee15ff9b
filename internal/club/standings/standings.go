// Package standings ranks a tournament's players from its history alone, so a corrected result needs
// nothing undone. Games that are still being played count for nothing. docs/pairing.md states the rules.
package standings

import (
	"cmp"
	"slices"

	"github.com/chessroom/chessroom/internal/club/history"
)

// Measure is something by which players are ranked.
type Measure string

// The measures. More is better, except of the two that are places.
const (
	Points          Measure = "points"
	DirectEncounter Measure = "DE"    // the place among those on equal points, by their games with each other; 0 if that parts none
	BuchholzCut1    Measure = "BH-C1" // Buchholz without its weakest round
	Buchholz        Measure = "BH"    // the opponents' points
	SonnebornBerger Measure = "SB"    // the points of those beaten, and half of those drawn with
	Wins            Measure = "WIN"   // rounds worth a full point
	GamesWon        Measure = "WON"   // wins at the board
	PreviousPlace   Measure = "previous"
)

// Table is the standings and the crosstable.
type Table struct {
	TieBreaks []Measure `json:"tiebreaks"` // in the order in which they apply
	Rows      []Row     `json:"rows"`      // best first; those who share a rank, in start order
}

// Row is one player's line.
type Row struct {
	Player    int                 `json:"player"`
	Rank      int                 `json:"rank"` // from 1; shared as in 1, 2, 2, 4
	Points    float64             `json:"points"`
	TieBreaks map[Measure]float64 `json:"tiebreaks"`
	Cells     []Cell              `json:"cells"`           // one for each round, or in an arena for each game
	Value     int                 `json:"value,omitempty"` // on a ladder: their place's value, which Points includes

	// What parts them from the rows next to theirs. Nil at the table's ends.
	Above *Gap `json:"above,omitempty"`
	Below *Gap `json:"below,omitempty"`
}

// Cell is a square of the crosstable.
type Cell struct {
	history.Entry
	Points float64 `json:"points"` // what it earned, in the table's own points
}

// Gap is the first measure in which a player differs from a neighbour.
type Gap struct {
	Neighbor int     `json:"neighbor"`
	By       Measure `json:"by,omitempty"` // empty if they share their rank
	Mine     float64 `json:"mine"`
	Theirs   float64 `json:"theirs"`
}

// Ranking returns the players, best first.
func (t Table) Ranking() []int {
	players := make([]int, len(t.Rows))
	for i, row := range t.Rows {
		players[i] = row.Player
	}
	return players
}

func newRow(player int) Row {
	return Row{Player: player, TieBreaks: map[Measure]float64{}, Cells: []Cell{}}
}

func (r *Row) add(e history.Entry, points float64) {
	r.Cells = append(r.Cells, Cell{e, points})
	r.Points += points
}

func (r *Row) measure(m Measure) float64 {
	if m == Points {
		return r.Points
	}
	return r.TieBreaks[m]
}

// rank orders rows, which come in start order, and says what parts each from the next.
func rank(rows []Row, tieBreaks ...Measure) Table {
	measures := append([]Measure{Points}, tieBreaks...)
	gap := func(r, other *Row) Gap {
		for _, m := range measures {
			if mine, theirs := r.measure(m), other.measure(m); mine != theirs {
				return Gap{other.Player, m, mine, theirs}
			}
		}
		return Gap{Neighbor: other.Player}
	}
	slices.SortStableFunc(rows, func(a, b Row) int {
		g := gap(&a, &b)
		if g.By == DirectEncounter || g.By == PreviousPlace {
			return cmp.Compare(g.Mine, g.Theirs)
		}
		return cmp.Compare(g.Theirs, g.Mine)
	})
	for i := range rows {
		row := &rows[i]
		row.Rank = i + 1
		for _, m := range tieBreaks {
			row.TieBreaks[m] = row.measure(m) // A sum of nothing is listed too.
		}
		if i == 0 {
			continue
		}
		above := &rows[i-1]
		row.Above, above.Below = new(gap(row, above)), new(gap(above, row))
		if row.Above.By == "" {
			row.Rank = above.Rank
		}
	}
	return Table{tieBreaks, rows}
}

func count(card history.Card, counts func(history.Outcome) bool) (n int) {
	for _, e := range card {
		if counts(e.Outcome) {
			n++
		}
	}
	return n
}

func gamesWon(card history.Card) float64 {
	return float64(count(card, func(o history.Outcome) bool { return o == history.Won }))
}
