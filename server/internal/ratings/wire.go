package ratings

import (
	"github.com/chessroom/chessroom/internal/club/ledger"
	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/rooms"
)

// PlayerRating is a player's rating, and how it came about.
type PlayerRating struct {
	Player rooms.Player   `json:"player"`
	Rating *ledger.Rating `json:"rating"` // nil until they have played a rated game
	Steps  []ledger.Step  `json:"steps"`  // oldest first
}

// RatingList has those who have a rating, the highest first.
type RatingList struct {
	Players []RatedPlayer `json:"players"`
}

// RatedPlayer is a line of the list.
type RatedPlayer struct {
	rooms.Player
	Rating ledger.Rating `json:"rating"`
}

// Career is a page of a player's tournaments, newest first.
type Career struct {
	Tournaments []Appearance `json:"tournaments"`
	Next        string       `json:"next,omitempty"` // the cursor of the next page
}

// Appearance is how a player has done in one tournament.
type Appearance struct {
	Tournament tournament.Summary     `json:"tournament"`
	Rank       int                    `json:"rank,omitempty"` // zero if they were struck from the table
	Points     float64                `json:"points"`
	Boards     []tournament.BoardView `json:"boards"` // oldest first
	// RatingChange is nil if no game of theirs there was rated.
	RatingChange *int `json:"ratingChange,omitempty"`
}
