package store

import "context"

// NoticeKind says what a Notice is about.
type NoticeKind uint8

// The kinds of notice.
const (
	// Missed says that notices may have been lost, as across a reconnection: read again.
	Missed          NoticeKind = iota
	Appended                   // with After and Entry
	Deleted                    // the room is gone
	PresenceChanged            // read the room's Presence again
	Chatted                    // read the room's ChatLines again
	PlayerChanged              // with Player; the only other kind that WatchPlayers sees is Missed
)

// Notice is a hint that the store has changed. It is sent after the write, and may be lost,
// repeated or late; the store itself is the truth.
type Notice struct {
	Kind   NoticeKind
	After  Head
	Entry  Entry
	Player string
}

// Notices tells nodes of every write, their own and those of other processes. A Watch method
// returns once the subscription holds, so that a read made after it misses nothing. ctx bounds
// only that wait. hear must neither block nor call the store.
type Notices interface {
	WatchRoom(ctx context.Context, room string, hear func(Notice)) (stop func(), err error)
	WatchPlayers(ctx context.Context, hear func(Notice)) (stop func(), err error)
}
