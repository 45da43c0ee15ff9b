package rooms

import (
	"errors"
	"fmt"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/words"
)

// The reasons for a refusal. An error that wraps one adds the cause in words; test with errors.Is.
// A refused move may instead wrap chess.ErrIllegalMove, and a refused FEN chess.ErrBadPosition.
var (
	ErrBadRequest   = errors.New("bad request")
	ErrTooLarge     = errors.New("too large")
	ErrNoPlayer     = words.Error("room.noPlayer", "choose a name first")
	ErrRoomExists   = words.Error("room.exists", "a room with that name exists")
	ErrRoomNotFound = words.Error("room.notFound", "there is no room with that name")
	ErrGameNotFound = words.Error("room.gameNotFound", "there is no game with that id")
	ErrRoomFull     = words.Error("room.full", "both seats are taken")
	ErrNotSeated    = words.Error("room.notSeated", "you have no seat in this room")
	ErrNotPlaying   = words.Error("room.notPlaying", "no game is being played")
	ErrNotYourTurn  = words.Error("room.notYourTurn", "it is not your turn")
	ErrStalePly     = errors.New("the game has moved on")
	ErrStaleGame    = words.Error("room.staleGame", "that is not the room's current game")
	ErrNoOffer      = words.Error("room.noOffer", "your opponent has no such offer standing")
	ErrTooEarly     = words.Error("room.claimTooEarly", "your opponent has not been away for long enough")
	ErrNotAllowed   = errors.New("not allowed")
	ErrTooManyRooms = words.Error("room.tooManyGames", "you have too many games open; finish or leave one")

	// ErrUnavailable says that the store cannot be reached, or that the node is full or closing.
	// The same request may be sent again: a command that was stored after all is not repeated.
	ErrUnavailable = errors.New("unavailable")
)

var errStoreDown = words.Refuse(ErrUnavailable, words.New("room.storeDown", "the store cannot be reached; try again"))

// storeError hides what the store said, which is for the host's log, behind ErrUnavailable.
type storeError struct{ cause error }

func (e storeError) Error() string   { return errStoreDown.Error() }
func (e storeError) Unwrap() []error { return []error{errStoreDown, e.cause} }

// unavailable marks an error that came from the store. It passes nil through.
func unavailable(err error) error {
	if err == nil {
		return nil
	}
	return storeError{err}
}

// nameError translates the failure of something that checks a person's text before storing it.
func nameError(err error) error {
	switch {
	case errors.Is(err, names.ErrTooLong):
		return fmt.Errorf("%w: %w", ErrTooLarge, err)
	case errors.Is(err, names.ErrInvalid):
		return fmt.Errorf("%w: %w", ErrBadRequest, err)
	default:
		return unavailable(err)
	}
}

// causeOf returns what the store said, if err came from it.
func causeOf(err error) error {
	if hidden, ok := errors.AsType[storeError](err); ok {
		return hidden.cause
	}
	return err
}
