package rooms

import (
	"errors"
	"fmt"

	"github.com/chessroom/chessroom/internal/names"
)

// The reasons for a refusal. An error that wraps one adds the cause in words; test with errors.Is.
// A refused move may instead wrap chess.ErrIllegalMove, and a refused FEN chess.ErrBadPosition.
var (
	ErrBadRequest   = errors.New("bad request")
	ErrTooLarge     = errors.New("too large")
	ErrNoPlayer     = errors.New("choose a name first")
	ErrRoomExists   = errors.New("a room with that name exists")
	ErrRoomNotFound = errors.New("there is no room with that name")
	ErrGameNotFound = errors.New("there is no game with that id")
	ErrRoomFull     = errors.New("both seats are taken")
	ErrNotSeated    = errors.New("you have no seat in this room")
	ErrNotPlaying   = errors.New("no game is being played")
	ErrNotYourTurn  = errors.New("it is not your turn")
	ErrStalePly     = errors.New("the game has moved on")
	ErrStaleGame    = errors.New("that is not the room's current game")
	ErrNoOffer      = errors.New("your opponent has no such offer standing")
	ErrTooEarly     = errors.New("your opponent has not been away for long enough")
	ErrNotAllowed   = errors.New("not allowed")
	ErrTooManyRooms = errors.New("you have too many games open; finish or leave one")

	// ErrUnavailable says that the store cannot be reached, or that the node is full or closing.
	// The same request may be sent again: a command that was stored after all is not repeated.
	ErrUnavailable = errors.New("unavailable")
)

// storeError hides what the store said, which is for the host's log, behind ErrUnavailable.
type storeError struct{ cause error }

func (e storeError) Error() string   { return "unavailable: the store cannot be reached; try again" }
func (e storeError) Unwrap() []error { return []error{ErrUnavailable, e.cause} }

// unavailable marks an error that came from the store. It passes nil through.
func unavailable(err error) error {
	if err == nil {
		return nil
	}
	return storeError{err}
}

// refuse adds the cause to a reason.
func refuse(reason error, format string, args ...any) error {
	return fmt.Errorf("%w: %s", reason, fmt.Sprintf(format, args...))
}

// nameError translates the failure of something that checks a person's text before storing it.
func nameError(err error) error {
	switch {
	case errors.Is(err, names.ErrTooLong):
		return refuse(ErrTooLarge, "%v", err)
	case errors.Is(err, names.ErrInvalid):
		return refuse(ErrBadRequest, "%v", err)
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
