package standings

import (
	"slices"

	"github.com/chessroom/chessroom/internal/club/history"
)

// Swiss ranks by points, and then by FIDE's tie-breaks (C.07, of March 2026).
func Swiss(h history.History) (Table, error) {
	cards, err := h.Cards()
	if err != nil {
		return Table{}, err
	}
	worth := make([]history.Points, len(cards))
	for player, card := range cards {
		worth[player] = adjustedScore(card)
	}
	rows := make([]Row, len(cards))
	for player, card := range cards {
		rows[player] = scoredRow(player, card)
		var all, skipped []float64
		for _, e := range card {
			if e.Outcome == history.Playing {
				continue
			}
			value := roundValue(e, card, worth).Float()
			all = append(all, value)
			if isSkipped(e.Outcome) {
				skipped = append(skipped, value)
			}
			rows[player].TieBreaks[Buchholz] += value
			rows[player].TieBreaks[SonnebornBerger] += value * e.Outcome.Points().Float()
		}
		cut := 0.0
		if len(skipped) > 0 {
			cut = slices.Min(skipped)
		} else if len(all) > 0 {
			cut = slices.Min(all)
		}
		rows[player].TieBreaks[BuchholzCut1] = rows[player].TieBreaks[Buchholz] - cut
	}
	placeByEncounters(rows, history.Outcome.Played)
	return rank(rows, DirectEncounter, BuchholzCut1, Buchholz, SonnebornBerger, Wins, GamesWon), nil
}

// isSkipped reports whether the player chose not to play the round.
func isSkipped(o history.Outcome) bool {
	return o == history.GivenHalf || o == history.Absent || o == history.LostByForfeit
}

// adjustedScore is what a player is worth to their opponents. The rounds after they left count as
// draws, so that a withdrawal does not punish those who met them.
func adjustedScore(card history.Card) history.Points {
	score := card.Points()
	for _, e := range slices.Backward(card) {
		if !isSkipped(e.Outcome) {
			break
		}
		if e.Outcome == history.Absent {
			score += history.HalfPoint
		}
	}
	return score
}

// roundValue is the strength of one round's opponent. Without a game it is at most the player's own.
func roundValue(e history.Entry, own history.Card, worth []history.Points) history.Points {
	switch {
	case e.Outcome.Played():
		return worth[e.Opponent]
	case e.Opponent != history.Nobody:
		return min(own.Points(), worth[e.Opponent])
	}
	return min(own.Points(), history.Points(len(own))*history.HalfPoint)
}

// RoundRobin ranks by points, and then by FIDE's tie-breaks, in which forfeits count as games.
//
// Whoever withdrew with under half of their games played has no row, and their games earn nothing.
// Each player has games to play in all, however many rounds h has so far.
func RoundRobin(h history.History, withdrawn []int, games int) (Table, error) {
	cards, err := h.Cards()
	if err != nil {
		return Table{}, err
	}
	dropped := make([]bool, len(cards))
	for player, card := range cards {
		dropped[player] = slices.Contains(withdrawn, player) && 2*count(card, history.Outcome.Played) < games
	}
	for _, card := range cards {
		for round, e := range card {
			if e.Opponent != history.Nobody && dropped[e.Opponent] {
				card[round] = history.Entry{Opponent: history.Nobody, Outcome: history.Absent}
			}
		}
	}
	var rows []Row
	for player, card := range cards {
		if dropped[player] {
			continue
		}
		row := scoredRow(player, card)
		for _, e := range card {
			if e.Opponent != history.Nobody {
				row.TieBreaks[SonnebornBerger] += cards[e.Opponent].Points().Float() * e.Outcome.Points().Float()
			}
		}
		rows = append(rows, row)
	}
	placeByEncounters(rows, func(o history.Outcome) bool { return o != history.Playing })
	return rank(rows, DirectEncounter, SonnebornBerger, Wins, GamesWon), nil
}

// scoredRow returns a row that is scored 1, ½, 0, with the tie-breaks that need no other card.
func scoredRow(player int, card history.Card) Row {
	row := newRow(player)
	for _, e := range card {
		row.add(e, e.Outcome.Points().Float())
	}
	row.TieBreaks[Wins] = float64(count(card, func(o history.Outcome) bool { return o.Points() == history.FullPoint }))
	row.TieBreaks[GamesWon] = gamesWon(card)
	return row
}
