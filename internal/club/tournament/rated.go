package tournament

import (
	"slices"

	"github.com/chessroom/chessroom/internal/club/history"
)

// RatedGames returns the games that move ratings, in a history of every round so far: those that two
// people played, if the tournament is rated. players has the ids of that history's players.
func (s *State) RatedGames() (players []string, h history.History) {
	for _, e := range s.Entrants {
		players = append(players, e.ID)
	}
	h = history.History{Players: len(players), Rounds: make([]history.Round, len(s.Rounds))}
	for r, round := range s.Rounds {
		for _, b := range round.Boards {
			if s.Settings.Rated && slices.Contains(playedResults, b.Result) && !s.hasComputer(b) {
				h.Rounds[r] = append(h.Rounds[r], b.Board.Board)
			}
		}
	}
	return players, h
}
