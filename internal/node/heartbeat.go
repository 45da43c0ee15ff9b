package node

import (
	"context"
	"errors"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

const beatEvery = 500 * time.Millisecond

// Outage is a time in which no node could serve. It is an alias, so that a pure package can take a
// list of them without importing this one.
type Outage = struct{ From, To time.Time }

// pulse is what one heartbeat taught.
type pulse struct {
	at      time.Time // by the store's clock
	local   time.Time // the same moment by this machine's monotonic clock
	outages []Outage
}

func (p *pulse) timeAt(local time.Time) time.Time { return p.at.Add(local.Sub(p.local)) }

// Time returns the store's time and its outages, oldest first, however old the last heartbeat is.
// That is good enough to show a clock by; to judge by it, call [Node.Confirm] first.
func (n *Node) Time() (time.Time, []Outage) {
	last := n.last.Load()
	return last.timeAt(time.Now()), last.outages
}

// Now is [Node.Time] without the outages.
func (n *Node) Now() time.Time {
	now, _ := n.Time()
	return now
}

// CutOff reports whether the store has been out of reach for so long that other nodes count this
// one as dead.
func (n *Node) CutOff() bool { return n.silence() > store.NodeLease }

// silence is the time since the store last took a heartbeat.
func (n *Node) silence() time.Duration { return time.Since(n.last.Load().local) }

// Confirm makes sure that no outage up to now has gone unrecorded.
func (n *Node) Confirm(ctx context.Context) error {
	for n.silence() > store.OutageGap {
		if err := n.beat(ctx); err != nil {
			return err
		}
	}
	return nil
}

// OnNewLease has hear called whenever the store has dropped this node's lease, and with it all who
// were present through it. hear must not block.
func (n *Node) OnNewLease(hear func()) { n.listen(&n.onNewLease, hear) }

// OnOutage has hear called after each outage. hear must not block.
func (n *Node) OnOutage(hear func()) { n.listen(&n.onOutage, hear) }

func (n *Node) listen(listeners *[]func(), hear func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	*listeners = append(*listeners, hear)
}

func (n *Node) tell(listeners *[]func()) {
	n.mu.Lock()
	all := *listeners
	n.mu.Unlock()
	for _, hear := range all {
		hear()
	}
}

// beat sends a heartbeat, or joins the one that is on its way.
func (n *Node) beat(ctx context.Context) error {
	select {
	case done := <-n.flight.DoChan("", func() (any, error) { return nil, n.send() }):
		return done.Err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (n *Node) send() error {
	ctx, cancel := context.WithTimeout(context.Background(), store.Timeout)
	defer cancel()
	sent := time.Now()
	durability := n.durabilityAt(sent)
	beat, err := n.store.Heartbeat(ctx, n.id, durability)
	if errors.Is(err, store.ErrFull) && n.last.Load() == nil {
		// The node learns the time, and so can make room. It is no heartbeat, so it counts as a stale one.
		first := (*pulse)(nil).next(beat, sent, time.Now())
		first.at, first.local = first.at.Add(-store.NodeLease), first.local.Add(-store.NodeLease)
		n.last.Store(first)
	}
	if err != nil {
		return err
	}
	if durability == store.Lasting {
		n.lastLasting = sent
	}
	last := n.last.Load()
	n.last.Store(last.next(beat, sent, time.Now()))
	if last == nil {
		return nil
	}
	if beat.NewLease {
		n.tell(&n.onNewLease)
	}
	if count := len(beat.Outages); count > 0 && beat.Outages[count-1].To.After(last.at) {
		n.tell(&n.onOutage)
	}
	return nil
}

// next places a beat on this machine's clock. The store read its own at some moment between sent
// and received; the one that agrees best with p is taken, so that time does not jitter.
func (p *pulse) next(beat store.Beat, sent, received time.Time) *pulse {
	next := &pulse{at: time.UnixMilli(beat.Now.UnixMilli()), local: received}
	if p != nil {
		if expected := p.local.Add(next.at.Sub(p.at)); expected.Before(sent) {
			next.local = sent
		} else if expected.Before(received) {
			next.local = expected
		}
	}
	for _, outage := range beat.Outages {
		next.outages = append(next.outages, outage)
	}
	return next
}
