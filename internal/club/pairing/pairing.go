// Package pairing decides who plays whom, in a Swiss, a round robin, an arena or a ladder. The same
// arguments always give the same boards. docs/pairing.md states the rules.
package pairing

import (
	"fmt"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/words"
)

// Why a round cannot be paired.
var (
	ErrNoPairing  = words.Error("pairing.noneLegal", "no legal pairing exists for this round")
	ErrRoundOpen  = words.Error("pairing.roundOpen", "an earlier round still lacks a result")
	ErrFewPlayers = words.Error("pairing.fewPlayers", "a round needs at least two players")
)

// Board is a new game or a bye, with its reasons.
type Board struct {
	history.Board
	Why Why `json:"why"`
}

// Round returns the boards as a history keeps them.
func Round(boards []Board) history.Round {
	round := make(history.Round, len(boards))
	for i, b := range boards {
		round[i] = b.Board
	}
	return round
}

func newBoard(white, black int, why Why) Board {
	return Board{history.Board{White: white, Black: black}, why}
}

// Apart is pairs of players who must not meet, each in either order.
type Apart [][2]int

// table returns for every two players whether they are kept apart.
func (a Apart) table(players int) ([][]bool, error) {
	apart := make([][]bool, players)
	for i := range apart {
		apart[i] = make([]bool, players)
	}
	for _, pair := range a {
		p, q := pair[0], pair[1]
		if min(p, q) < 0 || max(p, q) >= players {
			return nil, fmt.Errorf("%w: %v to keep apart, among %d players", history.ErrInvalid, pair, players)
		}
		apart[p][q], apart[q][p] = true, true
	}
	return apart, nil
}

// setOf returns for each player whether they are listed.
func setOf(listed []int, players int) ([]bool, error) {
	set := make([]bool, players)
	for _, p := range listed {
		if p < 0 || p >= players || set[p] {
			return nil, fmt.Errorf("%w: player %d of %d is unknown or listed twice", history.ErrInvalid, p, players)
		}
		set[p] = true
	}
	return set, nil
}

// cardsBeforeRound returns the cards of a history to which a round may be added.
func cardsBeforeRound(h history.History) ([]history.Card, error) {
	if err := history.CheckSize(h.Players, len(h.Rounds)+1); err != nil {
		return nil, err
	}
	for _, round := range h.Rounds {
		if round.Open() {
			return nil, ErrRoundOpen
		}
	}
	return h.Cards()
}

// evenCount returns n, or one more if n is odd. The extra vertex is matched to whoever is left over.
func evenCount(n int) int { return n + n%2 }

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// placesIn returns each player's place, from 0, in a ranking of them all.
func placesIn(ranking []int, players int) ([]int, error) {
	if _, err := setOf(ranking, players); err != nil {
		return nil, err
	}
	if len(ranking) != players {
		return nil, fmt.Errorf("%w: the ranking has %d of %d players", history.ErrInvalid, len(ranking), players)
	}
	places := make([]int, players)
	for place, player := range ranking {
		places[player] = place
	}
	return places, nil
}
