package web

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"
)

// A peer that goes silent is dropped within quietTime + pongTimeout.
const (
	quietTime   = 4 * time.Second // after which a socket is pinged
	pongTimeout = 7 * time.Second
	// maxPingGap keeps the lag of a busy socket fresh, and finds a peer that sends but never reads.
	maxPingGap = 12 * time.Second

	lagSamples = 5
)

// pinger finds a dead peer, and measures the round trip to a live one. It is safe for concurrent use.
type pinger struct {
	mu                  sync.Mutex
	timer               *time.Timer // nil once stopped
	lastHeard, lastPong time.Time
	longestGap          time.Duration // before the next ping
	samples             [lagSamples]time.Duration
	pongs               int
	median              time.Duration
}

// start pings at once, and from then on whenever a ping is due.
func (p *pinger) start(ws webSocket, workers *workers) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastHeard = time.Now()
	pingIfDue := func() {
		if sent := time.Now(); !sent.Before(p.due()) {
			if err := ws.ping(p.patience(sent)); err != nil {
				ws.abort()
				return
			}
			p.record(sent, time.Now())
		}
		p.schedule(p.due())
	}
	p.timer = time.AfterFunc(0, func() { workers.run(pingIfDue) })
}

func (p *pinger) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer.Stop()
	p.timer = nil
}

func (p *pinger) schedule(at time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Reset(time.Until(at))
	}
}

// heard puts off the next ping: a message shows as well as a pong that the peer is there.
func (p *pinger) heard() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastHeard = time.Now()
}

func (p *pinger) due() time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.lastPong.Add(min(p.lastHeard.Sub(p.lastPong)+quietTime, p.longestGap))
}

// patience is how long a ping that is sent now may go unanswered. One that comes before the quiet
// time is over, as the first does, has the rest of that too.
func (p *pinger) patience(now time.Time) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return pongTimeout + max(0, quietTime-now.Sub(p.lastHeard))
}

func (p *pinger) record(sent, answered time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastHeard, p.lastPong = answered, answered
	p.samples[p.pongs%lagSamples] = answered.Sub(sent)
	p.longestGap = maxPingGap
	if p.pongs++; p.pongs == 1 {
		// Sockets that came together, as after a restart, must not all be pinged together.
		p.longestGap = rand.N(maxPingGap)
	}

	sorted, n := p.samples, min(p.pongs, lagSamples)
	slices.Sort(sorted[:n])
	p.median = sorted[(n-1)/2]
}

// roundTrip is the median of the latest samples, which one stall does not move. It is zero until
// the first pong.
func (p *pinger) roundTrip() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.median
}
