//go:build linux

package systemtest

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/redistest"
)

// A fault breaks something, calls wait, and mends it.
type fault func(wait func())

func killing(nodes ...*node) fault {
	return func(wait func()) {
		for _, n := range nodes {
			n.kill()
		}
		wait()
		for _, n := range nodes {
			n.start()
		}
	}
}

// briefly is the wait of a fault that is over before it counts as an outage.
func briefly(random *rand.Rand) func() {
	return func() { time.Sleep(time.Duration(random.Int64N(int64(500 * time.Millisecond)))) }
}

func shuffled(random *rand.Rand, names []string) []string {
	random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return names
}

func TestNoMoveIsLostOnSQLite(t *testing.T) {
	t.Parallel()
	n := startNode(t, newSQLite(t))
	playThrough(t, map[string]fault{"kill the server": killing(n)}, n)
}

func TestNoMoveIsLostOnRedis(t *testing.T) {
	t.Parallel()
	faults, a, b := twoNodesOnRedis(t)
	playThrough(t, faults, a, b)
}

// twoNodesOnRedis starts them, and returns all that can go wrong with them.
func twoNodesOnRedis(t *testing.T) (faults map[string]fault, a, b *node) {
	redis := redistest.Start(t)
	cableA, cableB := newCable(t, redis.Addr()), newCable(t, redis.Addr())
	a, b = startNode(t, inRedis(cableA.url())), startNode(t, inRedis(cableB.url()))

	return map[string]fault{
		"kill one node":       killing(a),
		"kill the other node": killing(b),
		"kill both nodes":     killing(a, b),
		"kill Redis": func(wait func()) {
			redis.Kill()
			wait()
			redis.Restart()
		},
		"cut one node off": func(wait func()) {
			cableA.cut()
			wait()
			cableA.mend()
		},
		"lose Redis's replies to writes that it has made": func(wait func()) {
			cableA.dropReplies.Store(true)
			cableB.dropReplies.Store(true)
			wait()
			cableA.mend()
			cableB.mend()
		},
	}, a, b
}

// playThrough keeps a club playing through each fault many times, in a seeded order and at seeded
// moments, and then checks every game.
func playThrough(t *testing.T, faults map[string]fault, nodes ...*node) {
	count := 12
	if slow {
		count = 240
	}
	random := newRandom(t, 0)
	names := shuffled(random, slices.Repeat(slices.Sorted(maps.Keys(faults)), count/len(faults)))

	club := openClub(nodes...)
	for _, name := range names {
		club.awaitMoves(1 + random.IntN(10*clubTables))
		t.Logf("after %d moves: %s", club.acknowledged.Load(), name)
		faults[name](briefly(random))
	}
	club.close()

	// What is checked must come from the store, and not from a node's memory.
	nodes[0].restart()
	club.verify(nodes[0])
}
