package matching

import (
	"math/rand/v2"
	"slices"
	"testing"
)

const criteria = 4

// score is a cost by each criterion.
type score [criteria]int

func (s score) plus(other score) score {
	for i := range s {
		s[i] += other[i]
	}
	return s
}

// cheapest tries every perfect matching of the vertices in the set left. It returns nil if there is none.
func cheapest(edges map[edge]score, n int, left uint, known map[uint]*score) *score {
	if left == 0 {
		return &score{}
	}
	best, ok := known[left]
	if ok {
		return best
	}
	a := 0
	for left&(1<<a) == 0 {
		a++
	}
	for b := a + 1; b < n; b++ {
		if cost, joined := edges[edge{a, b}]; joined && left&(1<<b) != 0 {
			if rest := cheapest(edges, n, left&^(1<<a|1<<b), known); rest != nil {
				if total := rest.plus(cost); best == nil || slices.Compare(total[:], best[:]) < 0 {
					best = &total
				}
			}
		}
	}
	known[left] = best
	return best
}

func TestAgreesWithTryingEveryMatching(t *testing.T) {
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 0))
		n, density, spread := random.IntN(15), 0.2+0.8*random.Float64(), []int{2, 3, 10, 1 << 30}[seed%4]
		edges := map[edge]score{}
		for b := range n {
			for a := range b {
				if random.Float64() < density {
					var cost score
					for i := range cost {
						cost[i] = random.IntN(spread)
					}
					if seed%3 == 0 && a/3 == b/3 { // Cheap triangles make blossoms that last.
						cost[0] = 0
					}
					edges[edge{a, b}] = cost
				}
			}
		}
		want := cheapest(edges, n, 1<<n-1, map[uint]*score{})
		c, ok := New(n, func(a, b int) bool { _, joined := edges[edge{a, b}]; return joined })
		if ok != (want != nil) {
			t.Fatalf("seed %d: a perfect matching was found: %t; the best costs %v", seed, ok, want)
		}
		if !ok {
			continue
		}
		for i := range criteria {
			c.Minimize(func(a, b int) int { return edges[edge{a, b}][i] })
		}
		var got score
		for a := range n {
			b := c.Mate(a)
			cost, joined := edges[edge{min(a, b), max(a, b)}]
			if !joined || c.Mate(b) != a {
				t.Fatalf("seed %d: %v is no matching", seed, c.mate)
			}
			if a < b {
				got = got.plus(cost)
			}
		}
		if got != *want {
			t.Fatalf("seed %d: the matching costs %v, want %v", seed, got, *want)
		}
	}
}
