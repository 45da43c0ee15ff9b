package rooms

import (
	"slices"
	"sync"
)

// maxAdmitted bounds the visits that begin in one turn, and so the wait of a move behind them.
const maxAdmitted = 128

// visits are those to a room through this node. Each one's coming and going takes constant time on
// average. It is safe for concurrent use.
type visits struct {
	mu      sync.Mutex
	waiting []*Visit // at the door
	inside  []*Visit // callers hold parts of it, so it is only appended to or replaced
	gone    int      // of those inside; never more than half
}

// A stage is how far a visit has come.
type stage uint8

const (
	atTheDoor stage = iota
	inside
	over
)

func (vs *visits) knock(v *Visit) {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	vs.waiting = append(vs.waiting, v)
}

// next returns a visit that waits, and others that can be let in with it. It returns nil if
// the visit was let in with another, and its room has closed since.
func (vs *visits) next(first *Visit) []*Visit {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	if first.stage == over {
		return nil
	}
	group := []*Visit{first}
	for ; len(vs.waiting) > 0 && len(group) < maxAdmitted; vs.waiting = vs.waiting[1:] {
		if v := vs.waiting[0]; v != first && v.stage == atTheDoor {
			group = append(group, v)
		}
	}
	return group
}

// admit lets in those of a group who are still waiting.
func (vs *visits) admit(group []*Visit) {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	for _, v := range group {
		if v.stage == atTheDoor {
			v.stage, vs.inside = inside, append(vs.inside, v)
		}
	}
}

// leave ends a visit, and reports whether it had been let in.
func (vs *visits) leave(v *Visit) bool {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	wasInside := v.stage == inside
	v.stage = over
	v.left.Store(true)
	if wasInside {
		if vs.gone++; 2*vs.gone > len(vs.inside) {
			vs.inside, vs.gone = slices.DeleteFunc(slices.Clone(vs.inside), func(v *Visit) bool { return v.stage == over }), 0
		}
	}
	return wasInside
}

// dismiss ends and returns all the visits that are inside.
func (vs *visits) dismiss() []*Visit {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	all := vs.inside
	for _, v := range all {
		v.stage = over
	}
	vs.inside, vs.gone = nil, 0
	return all
}

// audience returns the visits through this node. Some may have left, but never all.
func (r *liveRoom) audience() []*Visit {
	r.visits.mu.Lock()
	defer r.visits.mu.Unlock()
	return r.visits.inside
}
