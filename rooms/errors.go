package rooms

import (
	"cmp"
	"errors"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// The reasons for a refusal. An error that wraps one adds the cause in words; test with errors.Is.
// A refused move may instead wrap chess.ErrIllegalMove, and a refused FEN chess.ErrBadPosition.
var (
	ErrBadRequest   = referee.ErrBadRequest
	ErrTooLarge     = referee.ErrTooLarge
	ErrNoPlayer     = referee.ErrNoPlayer
	ErrRoomExists   = words.Error("room.exists", "a room with that name exists")
	ErrRoomNotFound = words.Error("room.notFound", "there is no room with that name")
	ErrGameNotFound = words.Error("room.gameNotFound", "there is no game with that id")
	ErrRoomFull     = referee.ErrRoomFull
	ErrNotSeated    = referee.ErrNotSeated
	ErrNotPlaying   = referee.ErrNotPlaying
	ErrNotYourTurn  = referee.ErrNotYourTurn
	ErrStalePly     = referee.ErrStalePly
	ErrStaleGame    = referee.ErrStaleGame
	ErrNoOffer      = referee.ErrNoOffer
	ErrTooEarly     = referee.ErrTooEarly
	ErrNotAllowed   = referee.ErrNotAllowed
	ErrTooManyRooms = words.Error("room.tooManyGames", "you have too many games open; finish or leave one")

	// ErrDamaged says that the stored form of a room or a game cannot be read. Trying again does not
	// help; the host can close such a room.
	ErrDamaged = words.Error("room.damaged", "a stored record is damaged")

	// ErrUnavailable says that the store cannot be reached, or that the node is full or closing.
	// The same request may be sent again: a command that was stored after all is not repeated.
	ErrUnavailable = errors.New("unavailable")
)

var errStoreDown = words.Refuse(ErrUnavailable, words.New("room.storeDown", "the store cannot be reached; try again"))

// storeError hides what the store said, which is for the host's log, behind ErrUnavailable.
type storeError struct{ cause error }

func (e storeError) Error() string   { return errStoreDown.Error() }
func (e storeError) Unwrap() []error { return []error{errStoreDown, e.cause} }

// unavailable marks an error that came from the store, unless it lasts. It passes nil through.
func unavailable(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, store.ErrDamaged):
		return damageError{err}
	default:
		return storeError{err}
	}
}

// causeOf returns what the store said, if err came from it.
func causeOf(err error) error {
	if hidden, ok := errors.AsType[storeError](err); ok {
		return hidden.cause
	}
	return err
}

// nameError translates the failure of something that checks a person's text before storing it.
func nameError(err error) error { return cmp.Or(referee.TextRefusal(err), unavailable(err)) }
