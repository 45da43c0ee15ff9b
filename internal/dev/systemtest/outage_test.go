//go:build linux

package systemtest

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/redistest"
)

const (
	// allowance is both the clock and the grace. The outage is longer, so if it were charged, the
	// flag would fall and the grace run out.
	allowance   = 12 * time.Second
	outage      = allowance + time.Second
	mostCharged = 2 * time.Second
)

func TestOutageIsChargedToNeitherClockNorGrace(t *testing.T) {
	inEachOutage(t, playAcrossOutage)
}

// inEachOutage runs a test for each way in which a club can stop being served.
func inEachOutage(t *testing.T, test func(t *testing.T, n *node, breakDown fault)) {
	t.Parallel()
	grace := "--grace=" + allowance.String()
	for name, arrange := range map[string]func(*testing.T) (*node, fault){
		"the server dies, on SQLite": func(t *testing.T) (*node, fault) {
			n := startNode(t, newSQLite(t), grace)
			return n, killing(n)
		},
		"the machine sleeps": func(t *testing.T) (*node, fault) {
			n := startNode(t, newSQLite(t), grace)
			return n, func(wait func()) {
				n.signal(syscall.SIGSTOP)
				wait()
				n.signal(syscall.SIGCONT)
			}
		},
		"both nodes die": func(t *testing.T) (*node, fault) {
			redis := newRedis(t)
			a, b := startNode(t, redis, grace), startNode(t, redis, grace)
			return a, killing(a, b)
		},
		"Redis dies": func(t *testing.T) (*node, fault) {
			redis := redistest.Start(t)
			return startNode(t, inRedis(redis.URL()), grace), func(wait func()) {
				redis.Kill()
				wait()
				redis.Restart()
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			n, breakDown := arrange(t)
			test(t, n, breakDown)
		})
	}
}

// In two games, White is to move when the outage begins, and Black does not come back from it. In
// one, Black has already gone.
func playAcrossOutage(t *testing.T, n *node, breakDown fault) {
	clock := &client.TimeControl{InitialMs: allowance.Milliseconds()}
	games := []game{startGame(n, n, clock), startGame(n, n, clock)}
	began := time.Now()
	for _, g := range games {
		g.play("e2e4", "e7e5")
	}
	games[0][1].socket.Close()
	games[0][0].await("Black to go", func(v view) bool { return !v.Black.Online })

	breakDown(func() {
		games[1][1].socket.Close()
		time.Sleep(outage)
	})
	n.awaitReady()

	for i, g := range games {
		white := n.reopen(g[0])
		v := white.await("Black to be away", func(v view) bool { return !v.Black.Online })
		if v.Game.Result != nil {
			t.Fatalf("game %d ended: %+v", i, *v.Game.Result)
		}
		// A slow machine lengthens the time in service, and with it what may be charged.
		leastLeft := allowance - (time.Since(began) - outage) - mostCharged
		check(t, within("White's clock", v.Game.Clock.WhiteMs, leastLeft))
		check(t, within("Black's grace", *v.Black.ClaimableInMs, leastLeft))
		check(t, equal("the running clock", v.Game.Clock.Running, "white"))
		wantCode(t, white.do(client.Command{Type: "claim", Kind: "win"}), "too_early")
		check(t, white.do(client.MoveCommand("", "g1f3", 2)))
	}
}

func within(what string, leftMs int64, least time.Duration) error {
	if left := time.Duration(leftMs) * time.Millisecond; left < least || left > allowance {
		return fmt.Errorf("%s has %s left, want from %s to %s", what, left, least, allowance)
	}
	return nil
}
