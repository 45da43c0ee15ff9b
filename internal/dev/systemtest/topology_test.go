//go:build linux

package systemtest

import (
	"os"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/redistest"
)

func needSlow(t *testing.T) {
	t.Helper()
	if !slow {
		t.Skip("slow: set CHESSROOM_SLOW=1, or run make test-slow")
	}
}

// playAround keeps a club playing on two nodes before, during and after each event.
func playAround(t *testing.T, url string, events ...func()) {
	a, b := startNode(t, inRedis(url)), startNode(t, inRedis(url))
	club := openClub(a, b)
	for _, event := range events {
		club.awaitMoves(clubTables * gamePlies / 2)
		event()
	}
	club.awaitMoves(clubTables * gamePlies / 2)
	club.close()
	a.restart()
	club.verify(a)
}

func TestGamesRunOverTLSWithAPassword(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t, redistest.TLS(), redistest.Password("p@ss/word"))
	playAround(t, redis.URL(), redis.Restart)
}

func TestGamesRunThroughASentinelFailover(t *testing.T) {
	needSlow(t)
	t.Parallel()
	sentinel := redistest.StartSentinel(t, redistest.Password("secret"))
	playAround(t, sentinel.URL(), func() {
		// Nothing may be lost here; the next test is about a replica that was behind.
		sentinel.Master.MustDo("CLIENT", "PAUSE", patience.Milliseconds(), "WRITE")
		eventually(t, "the replica to catch up", func() error {
			master, replica := sentinel.Master.MustDo("ROLE").([]any), sentinel.Replica.MustDo("ROLE").([]any)
			return equal("its offset", replica[4], master[1])
		})
		sentinel.Failover()
	})
}

func TestPlayersAreSetRightWhenAFailoverLosesMoves(t *testing.T) {
	t.Parallel()
	master := redistest.Start(t)
	cable := newCable(t, master.Addr())
	a, b := startNode(t, inRedis(cable.url())), startNode(t, inRedis(cable.url()))
	g := startGame(a, b, nil)
	g.play("e2e4", "e7e5")

	earlier := t.TempDir()
	master.Kill()
	check(t, os.CopyFS(earlier, os.DirFS(master.Dir())))
	master.Restart()
	eventually(t, "Redis to be back", func() error { return g[0].do(client.MoveCommand("lost", "g1f3", 2)) })
	g[0].awaitPly(3)
	g[1].awaitPly(3)

	cable.replug(redistest.Start(t, redistest.Seed(earlier)).Addr())
	for _, page := range g {
		page.await("the room as the store now has it", func(v view) bool { return len(v.Game.Moves) == 2 })
	}
	g.play("f2f4", "e5f4")
	for _, page := range g {
		wantMoves(t, page.now().Game, "e2e4", "e7e5", "f2f4", "e5f4")
	}
}

func TestGamesRunOnAClusterWhoseMastersCrash(t *testing.T) {
	needSlow(t)
	t.Parallel()
	cluster := redistest.StartCluster(t, redistest.Password("secret"))
	playAround(t, cluster.URL(), cluster.Masters[0].Restart, cluster.Masters[1].Restart, cluster.Masters[2].Restart)
	for i, master := range cluster.Masters {
		if master.MustDo("DBSIZE") == int64(0) {
			t.Errorf("master %d holds nothing", i)
		}
	}
}
