package play

import "github.com/chessroom/chessroom/rooms"

// PairingRequest asks for a game against whoever wants the same clock.
type PairingRequest struct {
	Clock *rooms.TimeControl `json:"clock,omitempty"` // nil for none
}
