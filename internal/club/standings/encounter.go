package standings

import (
	"cmp"
	"slices"

	"github.com/chessroom/chessroom/internal/club/history"
)

// placeByEncounters sets [DirectEncounter] in each group on equal points, from the games that count.
func placeByEncounters(rows []Row, counts func(history.Outcome) bool) {
	groups := map[float64][]*Row{}
	for i := range rows {
		groups[rows[i].Points] = append(groups[rows[i].Points], &rows[i])
	}
	for _, group := range groups {
		parts, place := separate(group, counts), 1
		if len(parts) == 1 {
			continue
		}
		for _, part := range parts {
			for _, row := range part {
				row.TieBreaks[DirectEncounter] = float64(place)
			}
			place += len(part)
		}
	}
}

// encounters is how a player did against the others of a group.
type encounters struct {
	row    *Row
	points float64 // repeated meetings are averaged
	unmet  int
}

func encountersOf(row *Row, group []*Row, counts func(history.Outcome) bool) encounters {
	e := encounters{row: row}
	for _, other := range group {
		points, games := 0.0, 0.0
		for _, cell := range row.Cells {
			if cell.Opponent == other.Player && counts(cell.Outcome) {
				points, games = points+cell.Points, games+1
			}
		}
		if games > 0 {
			e.points += points / games
		} else if other != row {
			e.unmet++
		}
	}
	return e
}

// separate splits a group into parts that stay tied, best first.
func separate(group []*Row, counts func(history.Outcome) bool) [][]*Row {
	var all []encounters
	for _, row := range group {
		all = append(all, encountersOf(row, group, counts))
	}
	slices.SortStableFunc(all, func(a, b encounters) int { return cmp.Compare(b.points, a.points) })
	allMet := !slices.ContainsFunc(all, func(e encounters) bool { return e.unmet > 0 })

	// A part ends with a player whom nobody below could catch, even by winning the games not played.
	// With such games, only a run of single players from the top is placed.
	var parts [][]*Row
	var part []*Row
	for i, e := range all {
		part = append(part, e.row)
		caught := slices.ContainsFunc(all[i+1:], func(below encounters) bool { return below.points+float64(below.unmet) >= e.points })
		if i == len(all)-1 || !caught && (allMet || len(part) == 1) {
			parts, part = append(parts, part), nil
		}
	}
	if len(parts) == 1 {
		return parts
	}
	var finer [][]*Row
	for _, part := range parts {
		finer = append(finer, separate(part, counts)...)
	}
	return finer
}
