package matching

import "math"

// solver finds a perfect matching of least cost by Edmonds' method. From each unmatched vertex in
// turn it grows a tree of alternating paths, along edges without slack, until it reaches another.
type solver struct {
	arcs [][]arc
	mate []int
	dual []int64    // of each vertex, plus that of every blossom around it
	leaf []blossom  // each vertex as a blossom
	top  []*blossom // the outermost blossom around each vertex

	unscanned []int      // outer vertices whose edges are still to be tried
	nearest   []approach // for each vertex, its edge of least slack from an outer vertex
}

type approach struct {
	from int // or none
	cost int64
}

// newSolver starts from as much of the matching in mate as is cheap, and goes on to change it.
func newSolver(arcs [][]arc, mate []int) *solver {
	n := len(arcs)
	s := &solver{
		arcs: arcs, mate: mate,
		dual: make([]int64, n), leaf: make([]blossom, n), top: make([]*blossom, n), nearest: make([]approach, n),
	}
	for v := range n {
		s.leaf[v].base, s.top[v] = v, &s.leaf[v]
		least, toMate := int64(math.MaxInt64), int64(0)
		for _, e := range arcs[v] {
			room := e.cost - s.dual[e.to]
			least = min(least, room)
			if int(e.to) == mate[v] {
				toMate = room
			}
		}
		if len(arcs[v]) > 0 {
			s.dual[v] = least
		}
		if m := mate[v]; m != none && m < v && toMate > least {
			mate[v], mate[m] = none, none
		}
	}
	return s
}

// solve reports whether the graph has a perfect matching.
func (s *solver) solve() bool {
	for v := range s.mate {
		if s.mate[v] == none && !s.match(v) {
			return false
		}
	}
	return true
}

// match grows a tree from root until root is matched. It reports false if that cannot be.
func (s *solver) match(root int) bool {
	for v, b := range s.top {
		b.label, s.nearest[v].from = unreached, none
	}
	s.unscanned = s.unscanned[:0]
	s.makeOuter(s.top[root], edge{none, root})
	for s.mate[root] == none {
		if len(s.unscanned) > 0 {
			v := s.unscanned[0]
			s.unscanned = s.unscanned[1:]
			s.scan(v)
		} else if !s.moveDuals() {
			return false
		}
	}
	return true
}

func (s *solver) makeOuter(b *blossom, entry edge) {
	b.label, b.entry = outer, entry
	b.eachVertex(func(v int) { s.unscanned = append(s.unscanned, v) })
}

// scan follows the edges of an outer vertex that have no slack, and notes the others.
func (s *solver) scan(from int) {
	for _, e := range s.arcs[from] { // The end of a path, if one is at hand, saves growing the tree.
		if to := int(e.to); s.mate[to] == none && s.top[to].label == unreached && e.cost == s.dual[from]+s.dual[to] {
			s.augment(edge{from, to})
			return
		}
	}
	for _, e := range s.arcs[from] {
		switch to := int(e.to); {
		case s.top[to] == s.top[from]:
		case e.cost == s.dual[from]+s.dual[to] && s.top[to].label != inner:
			s.follow(edge{from, to})
		default:
			s.noteApproach(to, approach{from, e.cost})
		}
	}
}

func (s *solver) noteApproach(v int, a approach) {
	if best := s.nearest[v]; best.from == none || a.cost-s.dual[a.from] < best.cost-s.dual[best.from] {
		s.nearest[v] = a
	}
}

// follow takes an edge without slack from an outer blossom to one that is not inner.
func (s *solver) follow(e edge) {
	switch b := s.top[e.to]; {
	case b.label == outer:
		s.shrink(e)
	case s.mate[b.base] == none:
		s.augment(e)
	default:
		b.label, b.entry = inner, e
		mate := s.mate[b.base]
		s.makeOuter(s.top[mate], edge{b.base, mate})
	}
}

// augment flips the path from the root through e, whose far end is unmatched.
func (s *solver) augment(e edge) {
	for {
		b := s.top[e.from]
		s.rebase(b, e.from)
		s.rebase(s.top[e.to], e.to)
		s.mate[e.from], s.mate[e.to] = e.to, e.from
		if b.entry.from == none {
			return
		}
		e = s.top[b.entry.from].entry
	}
}

// moveDuals raises the outer duals and lowers the inner ones until an edge loses its slack or an
// inner blossom its dual, and then acts on that. It reports false if neither would ever happen.
func (s *solver) moveDuals() bool {
	step, at := int64(math.MaxInt64), none
	for v := range s.top {
		if room, ok := s.roomAt(v); ok && room < step {
			step, at = room, v
		}
	}
	if at == none {
		return false
	}
	for v, b := range s.top {
		change := step * int64(b.label)
		s.dual[v] += change
		if b.base == v {
			b.dual += change
		}
	}
	if b := s.top[at]; b.label == inner {
		s.expand(b)
	} else {
		s.follow(edge{s.nearest[at].from, at})
	}
	return true
}

// roomAt returns how far v lets the duals move, or false if it sets no limit.
func (s *solver) roomAt(v int) (int64, bool) {
	b := s.top[v]
	if b.label == inner {
		return b.dual, b.petals != nil
	}
	if from := s.nearest[v].from; from != none && s.top[from] == b { // The edge has since been shrunk away.
		s.nearest[v].from = none
		for _, e := range s.arcs[v] {
			if other := s.top[e.to]; other != b && other.label == outer {
				s.noteApproach(v, approach{int(e.to), e.cost})
			}
		}
	}
	a := s.nearest[v]
	if a.from == none {
		return 0, false
	}
	slack := a.cost - s.dual[a.from] - s.dual[v]
	if b.label == outer {
		return slack / 2, true // Both ends move.
	}
	return slack, true
}
