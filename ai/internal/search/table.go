package search

import (
	"math"
	"math/bits"

	"github.com/chessroom/chessroom/chess"
)

// bound says how a stored score relates to the true one.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exact = atLeast | atMost

	wasPV = 1 << 2 // The position has been on a principal variation.
	// The bits above these count searches, so that old entries give way to new ones.
	ageStep = 1 << 3
	ageMask = 0xff &^ (ageStep - 1)
)

// entry is what the transposition table knows of one position.
type entry struct {
	key   uint64
	move  chess.Move
	score int16 // A mate is counted from this position, not from the root.
	eval  int16
	depth uint8
	flags uint8
}

func (e *entry) bound() bound { return bound(e.flags) & exact }

func (e *entry) scoreAt(ply int) int {
	switch score := int(e.score); {
	case score >= mateBound:
		return score - ply
	case score <= -mateBound:
		return score + ply
	default:
		return score
	}
}

// proves reports whether the entry shows on which side of target the true score lies.
func (e *entry) proves(score, target int) bool {
	if score >= target {
		return e.bound()&atLeast != 0
	}
	return e.bound()&atMost != 0
}

// A bucket fills one cache line.
type bucket [4]entry

const bucketBytes = 64

// table is the transposition table. A short search uses only the start of its memory, which is
// quick to clear.
type table struct {
	memory, buckets []bucket
	age             uint8
}

// MaxMegabytes is the largest table that leaves room in the address space: 1024 on 32 bits.
const MaxMegabytes = math.MaxInt>>21 + 1

func newTable(megabytes int) table {
	memory := make([]bucket, min(megabytes, MaxMegabytes)*(1<<20/bucketBytes))
	return table{memory: memory, buckets: memory}
}

// reset empties the table and limits it to so many buckets.
func (t *table) reset(buckets int) {
	t.buckets, t.age = t.memory[:min(buckets, len(t.memory))], 0
	clear(t.buckets)
}

// advance starts a search that may use all the memory, and whatever is in it.
func (t *table) advance() {
	t.buckets = t.memory
	t.age += ageStep
}

func (t *table) bucket(key uint64) *bucket {
	i, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[i]
}

// probe returns the position's entry, or one that has no bound, move or evaluation.
func (t *table) probe(key uint64) entry {
	b := t.bucket(key)
	for i := range b {
		if b[i].key == key {
			return b[i]
		}
	}
	return entry{eval: noScore}
}

func (t *table) store(key uint64, move chess.Move, score, eval, depth, ply int, b bound, pv bool) {
	slot := t.slot(key)
	if slot.key == key {
		if move == chess.NoMove {
			move = slot.move
		}
		const keepIfDeeperBy = 4
		if b != exact && int(slot.depth) >= depth+keepIfDeeperBy && slot.flags&ageMask == t.age {
			slot.move = move
			return
		}
	}
	switch {
	case score >= mateBound:
		score += ply
	case score <= -mateBound:
		score -= ply
	}
	*slot = entry{key, move, int16(score), int16(eval), uint8(depth), t.age | uint8(b) | uint8(wasPV*oneIf(pv))}
}

// slot returns the position's own entry, or else the shallowest and oldest of its bucket.
func (t *table) slot(key uint64) *entry {
	b := t.bucket(key)
	victim, least := &b[0], infinity
	for i := range b {
		e := &b[i]
		if e.key == key {
			return e
		}
		if worth := int(e.depth) - int(t.age-e.flags&ageMask)/2; worth < least {
			victim, least = e, worth
		}
	}
	return victim
}
