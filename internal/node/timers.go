package node

import (
	"maps"
	"sync"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// TimeRuns says that what is named is counting down for a while from now, or has stopped if that is
// zero. Meanwhile every heartbeat goes to the disk, so that the outage after a crash is known to the
// half second. At other times it may be recorded as beginning up to [store.LastingBeatEvery] early:
// a wait is then given back too much, and never too little.
//
// It is for short waits, such as a clock or an arena, and not for those of days. One node's word is
// enough, but it dies with that node, so ask for a minute and again whenever the work comes due.
// name starts with the caller's kind of thing, as in "room:club".
func (n *Node) TimeRuns(name string, while time.Duration) { n.timers.set(name, while) }

func (n *Node) durabilityAt(now time.Time) store.Durability {
	if n.timers.anyRuns(now) || now.Sub(n.lastLasting) >= store.LastingBeatEvery-beatEvery {
		return store.Lasting
	}
	return store.Fleeting
}

// timers holds when each thing that is counting down will have stopped.
type timers struct {
	mu   sync.Mutex
	ends map[string]time.Time
}

func (t *timers) set(name string, while time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if while <= 0 {
		delete(t.ends, name)
		return
	}
	if t.ends == nil {
		t.ends = map[string]time.Time{}
	}
	t.ends[name] = time.Now().Add(while)
}

func (t *timers) anyRuns(now time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	maps.DeleteFunc(t.ends, func(_ string, end time.Time) bool { return end.Before(now) })
	return len(t.ends) > 0
}
