package rooms

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

const (
	// reportAfter is how long a command waits before other nodes are told, and how often they are
	// told from then on. It is half of the time by which a flag falls late.
	reportAfter = 250 * time.Millisecond
	// reportFor is how long a report is tried. A store that refuses it for longer has had an outage,
	// or this node is cut off, and then clocks run.
	reportFor = 2 * store.NodeLease
)

// waits holds how long this node has kept a room's players waiting. It has a lock of its own, since
// it is needed most while someone is stuck with the room's turn.
type waits struct {
	mu    sync.Mutex
	lanes [2]struct {
		since  referee.Instant // when the command at its head got there; zero for none
		late   *time.Timer     // has the wait reported, unless it ends first
		stalls referee.Stalls
	}
	others    referee.Stalls // of work that is not a command
	changes   int            // counts what other nodes should hear of
	reporting bool
}

func (r *liveRoom) now() referee.Instant { return referee.InstantOf(r.service.node.Now()) }

// beginWait times the work at the head of a lane, until endWait.
func (r *liveRoom) beginWait(color chess.Color) {
	lane := &r.waits.lanes[color]
	r.waits.mu.Lock()
	defer r.waits.mu.Unlock()
	lane.since = r.now()
	if lane.late == nil {
		lane.late = time.AfterFunc(reportAfter, r.reportStalls)
	} else {
		lane.late.Reset(reportAfter)
	}
}

func (r *liveRoom) endWait(color chess.Color, failed bool) {
	lane := &r.waits.lanes[color]
	r.waits.mu.Lock()
	before := slices.Clone(lane.stalls)
	lane.stalls.NoteWait(lane.since, r.now(), failed)
	lane.since = 0
	isNews := !lane.late.Stop() || !slices.Equal(before, lane.stalls)
	r.waits.mu.Unlock()
	if isNews {
		r.reportStalls()
	}
}

// noteFailure counts it as a stall that the store has failed the players in work other than a command.
func (r *liveRoom) noteFailure(began referee.Instant) {
	r.waits.mu.Lock()
	r.waits.others.NoteWait(began, r.now(), true)
	r.waits.mu.Unlock()
	r.reportStalls()
}

// stalls returns the stalls up to now. For a report, a command that is late is taken to fail, which
// keeps other nodes from judging until the next report.
func (w *waits) stalls(now referee.Instant, forReport bool) referee.Stalls {
	w.mu.Lock()
	defer w.mu.Unlock()
	all := w.others
	for _, lane := range w.lanes {
		stalls := slices.Clone(lane.stalls)
		if lane.since != 0 {
			stalls.NoteWait(lane.since, now, forReport && isLate(lane.since, now))
		}
		all = all.With(stalls)
	}
	return all
}

// isLate allows for the store's time being a little out of step with a timer.
func isLate(since, now referee.Instant) bool {
	return since != 0 && now.Time().Sub(since.Time()) >= reportAfter/2
}

// recall takes back what this node reported before the room last left its memory.
func (w *waits) recall(report []store.Stall) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.changes == 0 {
		w.others = referee.StallsIn(report)
	}
}

// reportStalls has the other nodes told soon. It does not block.
func (r *liveRoom) reportStalls() {
	w := &r.waits
	w.mu.Lock()
	defer w.mu.Unlock()
	w.changes++
	if !w.reporting && r.service.holdAgain(r) {
		w.reporting = true
		r.service.node.Go(r.keepReporting)
	}
}

func (r *liveRoom) keepReporting() {
	defer r.service.release(r)
	node := r.service.node
	var reported int
	var giveUp time.Time
	for err := error(nil); ; {
		changes, due := r.waits.nextReport(r.now(), reported, err != nil && time.Now().Before(giveUp))
		if !due {
			return
		}
		if changes != reported {
			reported, giveUp = changes, time.Now().Add(reportFor)
		}
		ctx, cancel := context.WithTimeout(node.Context(), store.Timeout)
		err = r.log.store.ReportStalls(ctx, node.ID(), r.log.key, r.waits.stalls(r.now(), true).Report())
		cancel()
		if !pause(node.Context(), reportAfter) {
			return
		}
	}
}

// nextReport says whether another report is due. If none is, the caller must stop reporting.
func (w *waits) nextReport(now referee.Instant, reported int, retry bool) (changes int, due bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.reporting = retry || w.changes != reported || isLate(w.lanes[0].since, now) || isLate(w.lanes[1].since, now)
	return w.changes, w.reporting
}

// pause reports false if ctx ends first.
func pause(ctx context.Context, while time.Duration) bool {
	select {
	case <-time.After(while):
		return true
	case <-ctx.Done():
		return false
	}
}
