package rooms

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/chessroom/chessroom/internal/store"
)

const beatEvery = 500 * time.Millisecond

// heartbeat keeps a node's lease, and its idea of the store's time and of past outages.
type heartbeat struct {
	store      store.Nodes
	node       string
	onNewLease func()
	onOutage   func()

	flight singleflight.Group
	last   atomic.Pointer[pulse]
}

// pulse is what one heartbeat taught.
type pulse struct {
	at      instant   // by the store's clock
	local   time.Time // the same moment by this machine's monotonic clock
	outages []store.Outage
}

func (p *pulse) timeAt(local time.Time) instant { return p.at.add(millisOf(local.Sub(p.local))) }

// read returns the time and the outages, however old the last heartbeat is. It is good enough to
// show a clock by.
func (h *heartbeat) read() (instant, []store.Outage) {
	last := h.last.Load()
	return last.timeAt(time.Now()), last.outages
}

// silence is the time since the store last took a heartbeat.
func (h *heartbeat) silence() time.Duration { return time.Since(h.last.Load().local) }

// confirm makes sure that no outage up to now has gone unrecorded. It must come before anything is
// judged by the time.
func (h *heartbeat) confirm(ctx context.Context) error {
	for h.silence() > store.OutageGap {
		if err := h.beat(ctx); err != nil {
			return err
		}
	}
	return nil
}

// beat sends a heartbeat, or joins the one that is on its way.
func (h *heartbeat) beat(ctx context.Context) error {
	select {
	case done := <-h.flight.DoChan("", func() (any, error) { return nil, h.send() }):
		return unavailable(done.Err)
	case <-ctx.Done():
		return unavailable(ctx.Err())
	}
}

func (h *heartbeat) send() error {
	ctx, cancel := context.WithTimeout(context.Background(), store.Timeout)
	defer cancel()
	sent := time.Now()
	beat, err := h.store.Heartbeat(ctx, h.node)
	if err != nil {
		return err
	}
	last := h.last.Load()
	h.last.Store(last.next(beat, sent, time.Now()))
	if last == nil {
		return nil
	}
	if beat.NewLease {
		h.onNewLease()
	}
	if n := len(beat.Outages); n > 0 && instantOf(beat.Outages[n-1].To) > last.at {
		h.onOutage()
	}
	return nil
}

// next places a beat on this machine's clock. The store read its own at some moment between sent
// and received; the one that agrees best with p is taken, so that time does not jitter.
func (p *pulse) next(beat store.Beat, sent, received time.Time) *pulse {
	at, local := instantOf(beat.Now), received
	if p != nil {
		if expected := p.local.Add(millis(at - p.at).duration()); expected.Before(sent) {
			local = sent
		} else if expected.Before(received) {
			local = expected
		}
	}
	return &pulse{at: at, local: local, outages: beat.Outages}
}
