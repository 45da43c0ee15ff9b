package search

import (
	"math"
	"math/bits"
	"sync/atomic"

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

func (e *entry) pack() uint64 {
	return uint64(e.move) | uint64(uint16(e.score))<<16 | uint64(uint16(e.eval))<<32 | uint64(e.depth)<<48 | uint64(e.flags)<<56
}

func unpack(data uint64) entry {
	return entry{chess.Move(data), int16(data >> 16), int16(data >> 32), uint8(data >> 48), uint8(data >> 56)}
}

// slot holds a packed entry, and its position's key mixed with it. So threads need no lock: halves that
// were written by two of them match no key.
type slot struct{ mixedKey, data uint64 }

// A bucket fills one cache line.
type bucket [4]slot

const bucketBytes = 64

// table is the transposition table. A short search uses only the start of its memory, which is
// quick to clear.
type table struct {
	memory, buckets []bucket
	age             uint8
	shared          bool // By threads. Only then is it worth the cost of atomic access.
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

func (t *table) read(s *slot) (key, data uint64) {
	if t.shared {
		key, data = atomic.LoadUint64(&s.mixedKey), atomic.LoadUint64(&s.data)
		return key ^ data, data
	}
	return s.mixedKey ^ s.data, s.data
}

func (t *table) write(s *slot, key, data uint64) {
	if t.shared {
		atomic.StoreUint64(&s.mixedKey, key^data)
		atomic.StoreUint64(&s.data, data)
		return
	}
	*s = slot{key ^ data, data}
}

// probe returns the position's entry, or one that has no bound, move or evaluation.
func (t *table) probe(key uint64) entry {
	b := t.bucket(key)
	for i := range b {
		if found, data := t.read(&b[i]); found == key {
			return unpack(data)
		}
	}
	return entry{eval: noScore}
}

func (t *table) store(key uint64, move chess.Move, score, eval, depth, ply int, b bound, pv bool) {
	switch {
	case score >= mateBound:
		score += ply
	case score <= -mateBound:
		score -= ply
	}
	e := entry{move, int16(score), int16(eval), uint8(depth), t.age | uint8(b) | uint8(wasPV*oneIf(pv))}
	s := t.slot(key)
	if found, data := t.read(s); found == key {
		const keepIfDeeperBy = 4
		old := unpack(data)
		if b != exact && int(old.depth) >= depth+keepIfDeeperBy && old.flags&ageMask == t.age {
			e = old
		}
		if e.move = move; move == chess.NoMove {
			e.move = old.move
		}
	}
	t.write(s, key, e.pack())
}

// slot returns the position's own slot, or else the shallowest and oldest of its bucket.
func (t *table) slot(key uint64) *slot {
	b := t.bucket(key)
	victim, least := 0, infinity
	for i := range b {
		found, data := t.read(&b[i])
		if found == key {
			return &b[i]
		}
		e := unpack(data)
		if worth := int(e.depth) - int(t.age-e.flags&ageMask)/2; worth < least {
			victim, least = i, worth
		}
	}
	return &b[victim]
}
