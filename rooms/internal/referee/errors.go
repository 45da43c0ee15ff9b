package referee

import (
	"errors"
	"fmt"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/words"
)

// The reasons for a refusal. Those with no key of their own always come with a cause that has one.
var (
	ErrBadRequest  = errors.New("bad request")
	ErrTooLarge    = errors.New("too large")
	ErrNoPlayer    = words.Error("room.noPlayer", "choose a name first")
	ErrRoomFull    = words.Error("room.full", "both seats are taken")
	ErrNotSeated   = words.Error("room.notSeated", "you have no seat in this room")
	ErrNotPlaying  = words.Error("room.notPlaying", "no game is being played")
	ErrNotYourTurn = words.Error("room.notYourTurn", "it is not your turn")
	ErrStalePly    = errors.New("the game has moved on")
	ErrStaleGame   = words.Error("room.staleGame", "that is not the room's current game")
	ErrNoOffer     = words.Error("room.noOffer", "your opponent has no such offer standing")
	ErrTooEarly    = words.Error("room.claimTooEarly", "your opponent has not been away for long enough")
	ErrNotAllowed  = errors.New("not allowed")
)

// TextRefusal gives package names' refusal of a text its reason. It returns nil for any other error.
func TextRefusal(err error) error {
	switch {
	case errors.Is(err, names.ErrTooLong):
		return fmt.Errorf("%w: %w", ErrTooLarge, err)
	case errors.Is(err, names.ErrInvalid):
		return fmt.Errorf("%w: %w", ErrBadRequest, err)
	default:
		return nil
	}
}
