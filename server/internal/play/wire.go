package play

import (
	"github.com/chessroom/chessroom/internal/illegal"
	"github.com/chessroom/chessroom/rooms"
)

// PairingRequest asks for a game against whoever wants the same clock.
type PairingRequest struct {
	Clock *rooms.TimeControl `json:"clock,omitempty"` // nil for none
	// Follow says that the caller will go to the room that a Room's movedTo names.
	Follow bool `json:"follow,omitempty"`
}

// WhyNot says why a move cannot be made.
type WhyNot struct {
	Because *illegal.Explanation `json:"because"` // nil if it is legal, or names no piece of the side to move
}
