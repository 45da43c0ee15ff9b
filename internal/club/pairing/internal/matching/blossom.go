package matching

import "slices"

type edge struct{ from, to int }

func (e edge) reversed() edge { return edge{e.to, e.from} }

// label is a blossom's place in the tree, and the direction in which its duals move.
type label int8

const (
	inner     label = -1 // an odd number of edges from the root
	unreached label = 0
	outer     label = 1
)

// blossom is a vertex, or an odd cycle of blossoms that is treated as one.
type blossom struct {
	parent *blossom
	petals []*blossom // the cycle, from the petal that holds the base; nil for a vertex
	links  []edge     // links[i] leads from petals[i] to the next; those with an odd i are matched
	base   int        // the one vertex that is not matched within
	dual   int64      // unused for a vertex

	label label
	entry edge // by which the tree reached it; from none at the root
}

func (b *blossom) eachVertex(visit func(v int)) {
	if b.petals == nil {
		visit(b.base)
	}
	for _, petal := range b.petals {
		petal.eachVertex(visit)
	}
}

func (s *solver) makeTop(b *blossom) {
	b.parent = nil
	b.eachVertex(func(v int) { s.top[v] = b })
}

// pathFromRoot returns the tree's blossoms from the root down to the one around v.
func (s *solver) pathFromRoot(v int) (path []*blossom) {
	for ; v != none; v = s.top[v].entry.from {
		path = append(path, s.top[v])
	}
	slices.Reverse(path)
	return path
}

// shrink makes a blossom of the cycle that e closes between two outer blossoms.
func (s *solver) shrink(e edge) {
	down, up := s.pathFromRoot(e.from), s.pathFromRoot(e.to)
	var fork *blossom
	for len(down) > 0 && len(up) > 0 && down[0] == up[0] {
		fork, down, up = down[0], down[1:], up[1:]
	}
	b := &blossom{petals: []*blossom{fork}, base: fork.base, label: outer, entry: fork.entry}
	for _, petal := range down {
		b.petals, b.links = append(b.petals, petal), append(b.links, petal.entry)
	}
	b.links = append(b.links, e)
	for _, petal := range slices.Backward(up) {
		b.petals, b.links = append(b.petals, petal), append(b.links, petal.entry.reversed())
	}
	for _, petal := range b.petals {
		petal.parent = b
		if petal.label == inner {
			s.makeOuter(petal, petal.entry)
		}
	}
	s.makeTop(b)
}

// expand dissolves an inner blossom. The petals on the even path from its entry to its base stay
// in the tree.
func (s *solver) expand(b *blossom) {
	i := s.turnTowards(b, b.entry.to)
	for _, petal := range b.petals {
		petal.label = unreached
		s.makeTop(petal)
	}
	entry := b.entry
	for ; i > 0; i -= 2 {
		b.petals[i].label, b.petals[i].entry = inner, entry
		s.makeOuter(b.petals[i-1], b.links[i-1].reversed())
		entry = b.links[i-2].reversed()
	}
	b.petals[0].label, b.petals[0].entry = inner, entry
}

// rebase rematches the inside of b so that v is its base.
func (s *solver) rebase(b *blossom, v int) {
	if b.base == v {
		return
	}
	i := s.turnTowards(b, v)
	s.rebase(b.petals[i], v)
	for j := 0; j < i; j += 2 {
		link := b.links[j]
		s.rebase(b.petals[j], link.from)
		s.rebase(b.petals[j+1], link.to)
		s.mate[link.from], s.mate[link.to] = link.to, link.from
	}
	b.petals = slices.Concat(b.petals[i:], b.petals[:i])
	b.links = slices.Concat(b.links[i:], b.links[:i])
	b.base = v
}

// turnTowards returns the index of the petal that holds v, having reversed the cycle if that is
// what makes the index even.
func (s *solver) turnTowards(b *blossom, v int) int {
	petal := &s.leaf[v]
	for petal.parent != b {
		petal = petal.parent
	}
	i := slices.Index(b.petals, petal)
	if i%2 == 0 {
		return i
	}
	slices.Reverse(b.petals[1:])
	slices.Reverse(b.links)
	for j, link := range b.links {
		b.links[j] = link.reversed()
	}
	return len(b.petals) - i
}
