package store

import (
	"context"
	"time"
)

const (
	// OutageGap is the longest silence of all nodes together that is not an outage.
	OutageGap = 2 * time.Second
	// NodeLease is how long a node's visitors stay present after its last heartbeat.
	NodeLease = 5 * time.Second
	// LastingBeatEvery is the longest that a node goes without a [Lasting] heartbeat.
	LastingBeatEvery = time.Minute
	// MaxOutages is how many of the latest outages are kept.
	MaxOutages = 256
)

// Durability says whether a heartbeat must reach the disk.
type Durability bool

const (
	// Fleeting lets the store keep a heartbeat in memory alone, unless it begins or ends a lease or
	// ends an outage. If a crash loses it, the outage is recorded as beginning earlier than it did.
	Fleeting Durability = false
	// Lasting makes a heartbeat durable, and with it every node's last.
	Lasting Durability = true
)

// Nodes tracks which servers are alive, and who is connected to them. Presence need not survive a
// crash of the store, except for Presence.Since.
type Nodes interface {
	// Heartbeat renews node's lease, and fails unless all of the store can be written. If no node
	// has beaten for more than OutageGap, it records the outage first. It ends the leases of other
	// nodes that have run out, as if each had emptied its rooms at its last heartbeat.
	//
	// With ErrFull it still returns the time and the outages so far, so that a node can start, and
	// make room. That is no heartbeat: the outage goes on.
	Heartbeat(ctx context.Context, node string, durability Durability) (Beat, error)

	// Retire ends node's lease now.
	Retire(ctx context.Context, node string) error

	// SetVisitors replaces the list of who is in a room through node, and sends a PresenceChanged
	// notice. It does nothing for a room that does not exist.
	SetVisitors(ctx context.Context, node, room string, visitors []Visitor) error
	// ReportStalls replaces node's list of a room's stalls, and sends a Stalled notice. It works
	// when the room's log cannot be written, and does nothing for a room that does not exist.
	ReportStalls(ctx context.Context, node, room string, stalls []Stall) error
	Presence(ctx context.Context, room string) (Presence, error)

	// SetOnline adds to and removes from the set of players with any socket open on node.
	// Repeating a call changes nothing.
	SetOnline(ctx context.Context, node string, add, remove []string) error
	// CountOnline counts the distinct players in all nodes' sets, in constant time.
	CountOnline(ctx context.Context) (int, error)
}

// Beat is the store's answer to a heartbeat.
type Beat struct {
	Now     time.Time // by the store's clock, which all nodes follow
	Outages []Outage  // oldest first
	// NewLease says that the store held no lease for the node, which must list its visitors again.
	NewLease bool
}

// Outage is a time in which no node could serve: from the last heartbeat before it to the first
// after it.
type Outage struct{ From, To time.Time }

// Stall is a time in which a node could not serve one room's players. It is an alias, so that a
// pure package can take a list of them without importing this one.
type Stall = struct{ From, To time.Time }

// Visitor is someone with a socket open in a room.
type Visitor struct {
	ID     string
	Seated bool
}

// Presence is who is in a room, over all nodes.
type Presence struct {
	Online []string // distinct visitors
	// Since holds, for each visitor who is or was listed as seated, when they last came (from no
	// node to some) or went (from some to none), by the store's clock.
	Since map[string]time.Time
	// Stalls holds what each node last reported.
	Stalls map[string][]Stall
}
