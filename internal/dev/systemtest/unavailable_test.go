//go:build linux

package systemtest

import (
	"database/sql"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/randomgame"
	"github.com/chessroom/chessroom/internal/dev/redistest"
	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

func TestServerRecoversFromLosingRedis(t *testing.T) {
	t.Parallel()
	for name, losing := range map[string]func(*redistest.Server, *cable) (lose, regain func()){
		"killed": func(redis *redistest.Server, _ *cable) (_, _ func()) { return redis.Kill, redis.Restart },
		"cut":    func(_ *redistest.Server, c *cable) (_, _ func()) { return c.cut, c.mend },
		"silent": func(_ *redistest.Server, c *cable) (_, _ func()) { return c.silence, c.mend },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			redis := redistest.Start(t)
			cable := newCable(t, redis.Addr())
			lose, regain := losing(redis, cable)
			n := startNode(t, inRedis(cable.url()))
			g := startGame(n, n, nil)
			g.play("e2e4", "e7e5")

			lose()
			move := client.MoveCommand("sent twice", "g1f3", 2)
			wantCode(t, g[0].do(move), "unavailable")
			_, err := n.api().NewSession(t.Context(), "Cy")
			wantCode(t, err, "unavailable")
			n.awaitUnready()
			n.get("/healthz")
			wantMoves(t, g[1].now().Game, "e2e4", "e7e5")

			regain()
			n.awaitReady()
			eventually(t, "the move to be taken, on the same socket", func() error { return g[0].do(move) })
			g[0].awaitPly(3)
			g[1].awaitPly(3)
			g.play("b8c6")
			wantMoves(t, n.room(g[0].name).Game, "e2e4", "e7e5", "g1f3", "b8c6")
		})
	}
}

func TestFullDiskRefusesMovesAndCorruptsNothing(t *testing.T) {
	t.Parallel()
	t.Run("no space left", func(t *testing.T) {
		t.Parallel()
		const size = 8 << 20
		dir := t.TempDir()
		if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=8m"); err != nil {
			t.Skipf("mounting a small file system needs privileges: %v", err)
		}
		t.Cleanup(func() { check(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })

		ballast := filepath.Join(dir, "ballast")
		playOnFullDisk(t, dir, func(*node) (free func()) {
			if os.WriteFile(ballast, make([]byte, size), 0o600) == nil {
				t.Fatal("the disk did not fill")
			}
			return func() { check(t, os.Remove(ballast)) }
		})
	})
	t.Run("file size limit", func(t *testing.T) {
		t.Parallel()
		playOnFullDisk(t, t.TempDir(), func(n *node) (free func()) {
			var usual unix.Rlimit
			check(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &usual))
			check(t, unix.Prlimit(n.process.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 1 << 20, Max: usual.Max}, nil))
			return func() { check(t, unix.Prlimit(n.process.PID(), unix.RLIMIT_FSIZE, &usual, nil)) }
		})
	})
}

func playOnFullDisk(t *testing.T, dir string, fill func(*node) (free func())) {
	n := startNode(t, inFolder(dir))
	g := startGame(n, n, nil)
	script := randomgame.Moves(1, 300)
	g.play(script[:2]...)

	free := fill(n)
	ply := 2
	var refused client.Command
	for ; ; ply++ { // The files may have room for a few more moves.
		if ply == len(script)-2 {
			t.Fatal("no move was refused")
		}
		refused = client.MoveCommand(strconv.Itoa(ply), script[ply], ply)
		if err := g[ply%2].do(refused); err != nil {
			wantCode(t, err, "unavailable")
			break
		}
	}
	n.awaitUnready()
	wantMoves(t, g[1-ply%2].awaitPly(ply).Game, script[:ply]...)

	free()
	n.awaitReady()
	eventually(t, "the refused move to be taken", func() error { return g[ply%2].do(refused) })
	g[0].awaitPly(ply + 1)
	g[1].awaitPly(ply + 1)
	g.play(script[ply+1])

	n.restart()
	wantMoves(t, n.room(g[0].name).Game, script[:ply+2]...)
	n.kill()
	checkIntegrity(t, dir)
}

func checkIntegrity(t *testing.T, dir string) {
	t.Helper()
	path := filepath.Join(dir, sqlitestore.FileName)
	db, err := sql.Open("sqlite", "file:"+path+"?mode=rw")
	check(t, err)
	defer db.Close()
	var verdict string
	check(t, db.QueryRowContext(t.Context(), "PRAGMA integrity_check").Scan(&verdict))
	check(t, equal("SQLite's integrity check", verdict, "ok"))
}
