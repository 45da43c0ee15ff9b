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

// Timeout is how long callers wait for one piece of work on the store.
const Timeout = 4 * time.Second

// Any error other than these means that the store could not be reached or written. A write that
// fails so may or may not have happened.
var (
	ErrNotFound   = errors.New("not found")
	ErrConflict   = errors.New("the room or document has changed")
	ErrGameExists = errors.New("a game with that id exists")
	// ErrDamaged says that a value cannot be decoded, and so will not be on another try. Only a
	// call for that one value returns it: a list leaves the value out, and logs it once.
	ErrDamaged = errors.New("a stored value is damaged")
	// ErrInvalid refuses a write that breaks a rule or a limit that this package states.
	ErrInvalid = errors.New("that cannot be stored")
)

// ErrFull marks the failure of a store that has no memory left. It still reads, and prunes games.
var ErrFull = errors.New("the store is full")

// ErrNoStore is the refusal to open a store that must exist already, and does not.
var ErrNoStore = errors.New("there is no Chessroom store there")

// Store is everything that outlives a process, or that nodes must agree on.
type Store interface {
	Logs
	Deadlines
	Lobby
	Games
	Players
	Docs
	Nodes
	Chat
	Overview
	Notices
	Tickets
	Cache
	Dumps

	// Ping reports whether every part of the store answers.
	Ping(ctx context.Context) error
	Close() error
}
