// Package store defines what Chessroom keeps, and what it asks of whatever keeps it. Packages
// sqlitestore and redisstore implement it, and both pass the suite in storetest.
//
// A store knows nothing of chess: the Data it holds is opaque JSON. Times are kept to the
// millisecond. Every key and text is data, and may hold any character. Every method is safe for
// concurrent use, honours its context, and has made its write durable when it returns nil, unless
// it says otherwise.
package store

import (
	"context"
	"errors"
	"time"
)

// FormatVersion numbers the stored form of everything, Data included. A store that holds a
// higher one refuses to open.
const FormatVersion = 1

// Timeout is how long callers wait for one piece of work on the store.
const Timeout = 4 * time.Second

// Any error other than these means that the store could not be reached or written. A write that
// fails so may or may not have happened.
var (
	ErrNotFound    = errors.New("not found")
	ErrConflict    = errors.New("the room has changed")
	ErrGameExists  = errors.New("a game with that id exists")
	ErrNewerFormat = errors.New("the data was written by a newer version of Chessroom")
	// ErrDamaged says that a value cannot be decoded, and so will not be on another try. Only a
	// call for that one value returns it: a list leaves the value out, and logs it once.
	ErrDamaged = errors.New("a stored value is damaged")
	// ErrInvalid refuses a write that breaks a rule or a limit that this package states.
	ErrInvalid = errors.New("that cannot be stored")
)

// Store is everything that outlives a process, or that nodes must agree on.
type Store interface {
	Logs
	Deadlines
	Lobby
	Games
	Players
	Nodes
	Chat
	Notices
	Tickets
	Cache
	Dumps

	// Ping reports whether every part of the store answers.
	Ping(ctx context.Context) error
	Close() error
}
