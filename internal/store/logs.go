package store

import (
	"context"
	"fmt"
	"time"
)

// Logs holds each room as an append-only log. A room is named by its key, the folded form of its
// name, which can be used again once the room is deleted.
type Logs interface {
	// Append applies all of change or none of it, then sends an Appended notice to the room's
	// watchers. It returns ErrConflict unless the log ends at change.After. If the log already
	// holds change.Entry's id at its seq, as after a lost reply, it returns nil and does nothing.
	Append(ctx context.Context, change Change) error

	// Read returns the entries from seq onwards, in order, as of one moment. It returns none for
	// a room that does not exist.
	Read(ctx context.Context, room string, seq int64) ([]Entry, error)

	// Delete removes a room with its log, deadline, listing, chat and presence, applies the
	// removal's games in the same step, and sends a Deleted notice. It returns ErrConflict unless
	// the log ends at removal.After.
	Delete(ctx context.Context, removal Removal) error

	// Remains returns what Delete needs to remove a room whose log cannot be understood, or even
	// read: the head to give it, and the room's games that have not ended. It returns ErrNotFound
	// for a room that does not exist.
	Remains(ctx context.Context, room string) (Head, []Game, error)

	// Rooms returns the key of every room, private ones too.
	Rooms(ctx context.Context) ([]string, error)
}

// Head names an entry. The id is compared as well as the seq, because a failover can lose
// entries and a name can be used again. The zero Head is that of a room that does not exist.
type Head struct {
	Seq int64 // from 1
	ID  string
}

// Entry is one stored change to a room.
type Entry struct {
	Head
	Data []byte
}

// Change is an entry with everything that must be stored in the same step.
type Change struct {
	Room  string
	After Head
	Entry Entry // its Seq is After.Seq + 1

	// Checkpoint says that the entry holds the room's whole state: earlier entries are dropped.
	Checkpoint bool
	// Deadline replaces the time at which the room next needs attention. Every room has one.
	Deadline time.Time
	// Listing replaces the room's line in the lobby. Nil leaves it as it is.
	Listing *Listing
	Games   GameChanges
	// NewGame, unless empty, is an id that no game may have yet, running or ended, or the change is
	// refused with ErrGameExists, which goes before ErrConflict. Room must lie in the id's
	// [Partition], as that is where a restore files the game once it has ended.
	NewGame string
}

// Check returns ErrInvalid for a change that no store takes.
func (c Change) Check() error {
	if c.NewGame != "" && Partition(c.NewGame) != Partition(c.Room) {
		return fmt.Errorf("%w: room %q is not in the partition of game %q", ErrInvalid, c.Room, c.NewGame)
	}
	return nil
}

// OnlyExtends reports whether the change is no more than an entry and a deadline for a room that
// exists, as a move is. Stores have a quicker way for those.
func (c Change) OnlyExtends() bool {
	return c.After.Seq > 0 && !c.Checkpoint && c.Listing == nil && c.NewGame == "" && len(c.Games.Put)+len(c.Games.Drop) == 0
}

// Removal is the end of a room.
type Removal struct {
	Room  string
	After Head
	Games GameChanges
}

// Deadlines lets any node find the rooms that need attention, with nobody connected.
type Deadlines interface {
	// ClaimDue returns up to limit rooms whose deadline is at or before now, and moves each one's
	// to now + lease: other nodes leave it alone, and it comes up again if this one dies. It
	// writes nothing when nothing is due.
	ClaimDue(ctx context.Context, now time.Time, lease time.Duration, limit int) ([]string, error)

	// Reschedule sets a room's deadline if its log ends at head, and else returns ErrConflict.
	Reschedule(ctx context.Context, room string, head Head, deadline time.Time) error
}
