package standings

import "github.com/chessroom/chessroom/internal/club/history"

// winsForStreak is how many wins in a row make the next game count double.
const winsForStreak = 2

// Arena gives 2 for a win and 1 for any draw. With streaks, a game after two wins in a row counts
// double. A forfeit is never doubled: winning one leaves a streak as it is, and losing one ends it.
func Arena(h history.History, streaks bool) (Table, error) {
	cards, err := h.ArenaCards()
	if err != nil {
		return Table{}, err
	}
	rows := make([]Row, len(cards))
	for player, card := range cards {
		rows[player] = newRow(player)
		wins := 0
		for _, e := range card {
			points := float64(e.Outcome.Points())
			if streaks && wins >= winsForStreak && e.Outcome.Played() {
				points *= 2
			}
			rows[player].add(e, points)
			switch e.Outcome {
			case history.Won:
				wins++
			case history.Drew, history.Lost, history.LostByForfeit:
				wins = 0
			}
		}
	}
	for player, card := range cards {
		rows[player].TieBreaks[GamesWon] = gamesWon(card)
		for _, e := range card {
			if e.Outcome.Played() {
				rows[player].TieBreaks[SonnebornBerger] += rows[e.Opponent].Points * e.Outcome.Points().Float()
			}
		}
	}
	return rank(rows, SonnebornBerger, GamesWon), nil
}
