package searchpool

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"
)

const (
	// round is about how long it takes to answer every waiting game, when their searches can be cut.
	round = 2 * time.Second
	// shortestTurn is how long an analysis runs before it gives way to anything. Most finish in it.
	shortestTurn = 100 * time.Millisecond
	// headStart is how long an analysis runs before it gives way to a new one.
	headStart = 400 * time.Millisecond
)

var errGiveWay = errors.New("another search needs the worker")

func givingWay(ctx context.Context) bool { return errors.Is(context.Cause(ctx), errGiveWay) }

// schedule hands out the idle workers, and then decides when each running job must give way. It is
// called with the lock held, after every change.
func (p *Pool) schedule() {
	for _, queue := range []*[]*job{&p.games, &p.analyses} {
		for len(*queue) > 0 && len(p.idle) > 0 {
			j, last := (*queue)[0], len(p.idle)-1
			*queue = slices.Delete(*queue, 0, 1)
			j.worker, p.idle = p.idle[last], p.idle[:last]
			j.started = time.Now()
			p.running = append(p.running, j)
			close(j.granted)
		}
	}

	if p.onIdle != nil {
		p.onIdle(len(p.idle))
	}

	var analyses []*job
	for _, j := range p.running {
		j.clearAlarm()
		if !j.game {
			analyses = append(analyses, j)
		}
	}
	p.interruptAnalyses(analyses)
	if len(p.games) > len(analyses) {
		p.hurryGames()
	}
}

// interruptAnalyses frees one worker for each waiting job, from the most served analysis down.
func (p *Pool) interruptAnalyses(running []*job) {
	now := time.Now()
	slices.SortFunc(running, func(a, b *job) int {
		return cmp.Compare(b.served+now.Sub(b.started), a.served+now.Sub(a.started))
	})
	for i, j := range running {
		switch rival := i - len(p.games); {
		case rival < 0:
			j.giveWayAfter(shortestTurn)
		case rival < len(p.analyses):
			// An interrupted search starts again from depth 1, so turns grow: each of two long
			// analyses runs until it has had twice as much time as the other.
			j.giveWayAfter(max(shortestTurn, headStart+2*p.analyses[rival].served-j.served))
		}
	}
}

// hurryGames cuts each running game's search to its share of a round.
func (p *Pool) hurryGames() {
	share := round * time.Duration(p.cfg.Workers) / time.Duration(len(p.games)+len(p.running))
	for _, j := range p.running {
		if j.floor > 0 {
			j.giveWayAfter(max(share, j.floor))
		}
	}
}

// giveWayAfter ends the current turn once it has lasted d.
func (j *job) giveWayAfter(d time.Duration) {
	stop := j.stop
	j.alarm = time.AfterFunc(d-time.Since(j.started), func() { stop(errGiveWay) })
}

func (j *job) clearAlarm() {
	if j.alarm != nil {
		j.alarm.Stop()
		j.alarm = nil
	}
}
