package rooms

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/chessroom/chessroom/internal/store"
)

// listening is a real store that counts each kind of heartbeat.
type listening struct {
	hurried
	lasting, fleeting *atomic.Int64 // how many in a row
}

func (l listening) Heartbeat(ctx context.Context, node string, durability store.Durability) (store.Beat, error) {
	same, other := l.fleeting, l.lasting
	if durability == store.Lasting {
		same, other = other, same
	}
	other.Store(0)
	same.Add(1)
	return l.hurried.Heartbeat(ctx, node, durability)
}

func TestHeartbeatsLastOnlyWhileTimeRuns(t *testing.T) {
	t.Parallel()
	var ahead, lasting, fleeting atomic.Int64
	where := onSQLite(t)
	listen := func(s store.Store) store.Store { return listening{hurried{s, &ahead}, &lasting, &fleeting} }
	await := func(what string, beats *atomic.Int64) {
		t.Helper()
		beats.Store(0)
		eventually(t, what, func() bool { return beats.Load() >= 2 })
	}
	n := startNode(t, where, listen)
	white, black := startGame(n, n, Options{})
	playOut(white, black, "e4 e5")
	await("an untimed game is no countdown", &fleeting)

	white, black = startGame(n, n, Options{Clock: clockOf(hour, 0)})
	await("the wait for a first move is one", &lasting)
	playOut(white, black, "e4 e5")

	check(t, n.Close())
	ahead.Store(countdownCheck.Milliseconds())
	n = startNode(t, where, listen)
	await("so is a clock that nobody here has seen", &lasting)

	white, black = n.enter(white.room.Name, white.player), n.enter(white.room.Name, black.player)
	white.must(resign)
	await("a finished game is none", &fleeting)
	black.Close()
	await("the grace for a seat is one", &lasting)
}
