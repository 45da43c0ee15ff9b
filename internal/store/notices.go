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
	GameChanged                // with the ID of a game that was opened, started, ended or dropped
	DocChanged                 // with the DocKind and ID of a document that has or had the topic as a tag
	Announced                  // with Text
	Stalled                    // the node with ID has reported: read the room's Presence again
)

// Notice is a hint that the store has changed. It is sent after the write, and may be lost,
// repeated or late; the store itself is the truth.
type Notice struct {
	Kind   NoticeKind
	After  Head
	Entry  Entry
	Player string

	DocKind string `json:",omitempty"`
	ID      string `json:",omitempty"`
	Text    string `json:",omitempty"`
}

// PlayerTag is the topic of all that concerns a player, and the tag of documents that mention them.
func PlayerTag(id string) string { return "player:" + id }

// Notices tells nodes of every write, their own and those of other processes. A Watch method
// returns once the subscription holds, so that a read made after it misses nothing. ctx bounds
// only that wait. hear must neither block nor call the store.
type Notices interface {
	WatchRoom(ctx context.Context, room string, hear func(Notice)) (stop func(), err error)
	WatchPlayers(ctx context.Context, hear func(Notice)) (stop func(), err error)
	// WatchTopic hears GameChanged, DocChanged, Announced and Missed. Each tag is a topic.
	WatchTopic(ctx context.Context, topic string, hear func(Notice)) (stop func(), err error)
	// Announce sends an Announced notice to a topic's watchers. It keeps nothing.
	Announce(ctx context.Context, topic, text string) error
}
