// Package matching finds the perfect matching of a graph that is best by a list of criteria, each
// of which outweighs all that follow it.
//
// The usual way packs the criteria into one weight, thousands of bits long. Here they are applied
// one at a time, in machine integers. Edmonds' blossom method gives, with a cheapest matching, dual
// values that describe every cheapest matching: those that use only edges without slack, and leave
// each blossom of positive dual by exactly one edge. So after each criterion the other edges are
// dropped, and the next is solved with a prohibitive toll on crossing those blossoms' borders.
package matching

import "slices"

// Candidates is the perfect matchings that are best by every criterion so far.
type Candidates struct {
	arcs [][]arc // by vertex; each edge is listed at both ends
	mate []int   // one of the candidates
}

type arc struct {
	to      int32
	borders int32 // how many blossoms of the last solution the edge enters or leaves
	cost    int64
}

const none = -1

// New returns all perfect matchings of the vertices 0 to n-1, or false if there is none. It calls
// joined with a < b.
func New(n int, joined func(a, b int) bool) (*Candidates, bool) {
	c := &Candidates{arcs: make([][]arc, n), mate: slices.Repeat([]int{none}, n)}
	for a := range n {
		c.arcs[a] = make([]arc, 0, n-1)
	}
	for a := range n {
		for b := a + 1; b < n; b++ {
			if joined(a, b) {
				c.arcs[a] = append(c.arcs[a], arc{to: int32(b)})
				c.arcs[b] = append(c.arcs[b], arc{to: int32(a)})
			}
		}
	}
	return c, newSolver(c.arcs, c.mate).solve()
}

// Mate returns v's partner in one of the candidates.
func (c *Candidates) Mate(v int) int { return c.mate[v] }

// Minimize keeps the candidates whose edges cost least in all. It calls cost with a < b. A cost is
// from 0 to 2³¹, for graphs of up to a thousand vertices.
func (c *Candidates) Minimize(cost func(a, b int) int) {
	var known int64 // the cost of the candidate in hand
	for a, b := range c.mate {
		if a < b {
			known += int64(cost(a, b))
		}
	}
	if known == 0 { // Nothing is cheaper, so the best are just those with no edge that costs.
		for v, arcs := range c.arcs {
			c.arcs[v] = slices.DeleteFunc(arcs, func(e arc) bool { return cost(min(v, int(e.to)), max(v, int(e.to))) > 0 })
		}
		return
	}

	toll := known + 1 // One crossing too many costs more than could be saved.
	for v, arcs := range c.arcs {
		for i, e := range arcs {
			own := int64(cost(min(v, int(e.to)), max(v, int(e.to))))
			arcs[i].cost = 2 * (own + toll*int64(e.borders)) // Doubled, so that every dual stays whole.
		}
	}
	s := newSolver(c.arcs, c.mate)
	s.solve() // There is a perfect matching: the one in hand.
	c.keepTightEdges(s)
}

// keepTightEdges drops the edges that have slack in s, and counts the borders that the others cross.
func (c *Candidates) keepTightEdges(s *solver) {
	innermost := s.rings()
	for v, arcs := range c.arcs {
		kept := arcs[:0]
		for _, e := range arcs {
			a, b := innermost[v], innermost[e.to]
			shared := a.sharedWith(b)
			if e.cost-s.dual[v]-s.dual[e.to]+2*shared.dual == 0 {
				kept = append(kept, arc{to: e.to, borders: a.depth + b.depth - 2*shared.depth})
			}
		}
		c.arcs[v] = kept
	}
}

// ring is a blossom of positive dual or, at depth 0, the whole graph.
type ring struct {
	outside *ring
	depth   int32
	dual    int64 // its own, and that of all rings around it
}

// sharedWith returns the innermost ring that holds both r and other.
func (r *ring) sharedWith(other *ring) *ring {
	for r != other {
		if r.depth < other.depth {
			r, other = other, r
		}
		r = r.outside
	}
	return r
}

// rings returns the innermost ring around each vertex.
func (s *solver) rings() []*ring {
	innermost := make([]*ring, len(s.top))
	var descend func(*blossom, *ring)
	descend = func(b *blossom, around *ring) {
		if b.petals == nil {
			innermost[b.base] = around
		} else if b.dual > 0 {
			around = &ring{around, around.depth + 1, around.dual + b.dual}
		}
		for _, petal := range b.petals {
			descend(petal, around)
		}
	}
	graph := &ring{}
	for v, b := range s.top {
		if b.base == v {
			descend(b, graph)
		}
	}
	return innermost
}
