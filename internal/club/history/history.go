// Package history is what has happened in a tournament, as plain data. Pairing, standings, ratings
// and TRF files are all functions of it.
//
// A player is an index: their start number less one. A latecomer changes the start order, so keep
// players by their ids, and number them afresh with [StartOrder] for each History.
package history

import (
	"cmp"
	"slices"

	"github.com/chessroom/chessroom/internal/words"
)

// The limits of one tournament.
const (
	MaxPlayers = 500
	MaxRounds  = 100
)

// Nobody is the opponent of a player who has none.
const Nobody = -1

// Board is a game or, where Black is [Nobody], one player's bye.
type Board struct {
	White  int    `json:"white"`
	Black  int    `json:"black"`
	Result Result `json:"result,omitempty"`
}

// Alone returns the board of a player who has a bye of some kind.
func Alone(player int, bye Result) Board { return Board{player, Nobody, bye} }

// Round is a round's boards, in order. Whoever is on none of them was absent: they came late, sat
// it out or had withdrawn.
type Round []Board

// Open reports whether a board still lacks its result.
func (r Round) Open() bool {
	return slices.ContainsFunc(r, func(b Board) bool { return b.Result == Pending })
}

// History is the rounds that have been paired so far. An arena has one round, with all its games
// in the order in which they began.
type History struct {
	Players int     `json:"players"`
	Rounds  []Round `json:"rounds"`
}

// CheckSize refuses a tournament that is past a limit.
func CheckSize(players, rounds int) error {
	if players > MaxPlayers {
		return words.New("tournament.manyPlayers", "a tournament can have at most %d players", words.Arg("max", MaxPlayers))
	}
	if rounds > MaxRounds {
		return words.New("tournament.manyRounds", "a tournament can have at most %d rounds", words.Arg("max", MaxRounds))
	}
	return nil
}

// Entrant is what decides a player's start number.
type Entrant struct {
	Name   string
	Rating int // 0 if unrated
}

// StartOrder returns the positions in entrants of start numbers 1, 2, 3…: by rating, then by name.
func StartOrder(entrants []Entrant) []int {
	order := make([]int, len(entrants))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := entrants[i], entrants[j]
		return cmp.Or(cmp.Compare(b.Rating, a.Rating), cmp.Compare(a.Name, b.Name))
	})
	return order
}
