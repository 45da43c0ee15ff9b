//go:build linux

package systemtest

import (
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/client"
)

func TestInstalledBinaryServesItsPageWithTheCloneGone(t *testing.T) {
	t.Parallel()
	n := startNode(t, newSQLite(t))
	assets := regexp.MustCompile(`assets/[\w.-]+`).FindAllString(n.get("/"), -1)
	if len(assets) == 0 {
		t.Fatal("the page names no asset")
	}
	for _, asset := range assets {
		if body := n.get("/" + asset); body == "" || strings.Contains(body, "<base href") {
			t.Errorf("%s is not served", asset)
		}
	}
}

func TestFailedStartIsOneClearLine(t *testing.T) {
	t.Parallel()
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer busy.Close()

	unwritable := filepath.Join(scratch, "unwritable")
	check(t, os.MkdirAll(unwritable, 0o555))

	noRedis := newCable(t, "")
	noRedis.cut()
	noRedisAddr := noRedis.listener.Addr().String()

	taken := t.TempDir()
	first := startNode(t, inFolder(taken))

	for _, c := range []struct {
		name, mention string
		flags         []string
		unprivileged  bool
	}{
		{"busy port", busy.Addr().String(), []string{"--addr", busy.Addr().String(), "--data", t.TempDir()}, false},
		{"unwritable folder", unwritable, inFolder(unwritable), true},
		{"unreachable Redis", noRedisAddr, inRedis("redis://:hunter2@" + noRedisAddr), false},
		{"second server on a folder", taken, inFolder(taken), false},
	} {
		t.Run(c.name, func(t *testing.T) {
			cmd := command(t, append([]string{"--addr", "127.0.0.1:0"}, c.flags...)...)
			if c.unprivileged && os.Geteuid() == 0 { // Root can write anywhere.
				cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
			}
			ended := finish(t, cmd)
			t.Log(ended.stderr)
			if ended.status != 1 || ended.stdout != "" || strings.Count(ended.stderr, "\n") != 1 ||
				!strings.Contains(ended.stderr, c.mention) || strings.Contains(ended.stderr, "hunter2") {
				t.Errorf("got %+v, want status 1 and one line that names %s", ended, c.mention)
			}
		})
	}
	startGame(first, first, nil).play("e2e4")
}

// This test is not parallel, so that no other competes with the drain for the cores.
func TestSIGTERMDrainsAndTellsClientsToReconnect(t *testing.T) {
	const (
		drainLimit     = 5 * time.Second
		serviceRestart = 1012
	)
	for name, newStore := range map[string]func(*testing.T) storage{"sqlite": newSQLite, "redis": newRedis} {
		t.Run(name, func(t *testing.T) {
			n := startNode(t, newStore(t))
			g := startGame(n, n, nil)
			g.play("e2e4")

			// Neither a peer that never answers the close nor a long search may hold the drain up.
			deaf, err := n.api().Join(t.Context(), client.Session{}, g[0].name)
			check(t, err)
			defer deaf.Close()
			thinking := client.Settings{Color: "black", FEN: middlegame, Computer: &client.Computer{Level: 8}}
			_, err = n.api().CreateRoom(t.Context(), g[0].session, thinking)
			check(t, err)
			club := openClub(n)
			club.awaitMoves(100)

			n.signal(syscall.SIGTERM)
			defer time.AfterFunc(drainLimit, n.process.Kill).Stop()
			check(t, equal("the exit status (-1: still running after 5 s)", n.process.Wait(), 0))
			for _, page := range g {
				check(t, equal("the close code", page.awaitClose(), serviceRestart))
			}

			n.restart()
			club.close()
			club.verify(n)
			game{n.reopen(g[0]), n.reopen(g[1])}.play("e7e5")
		})
	}
}
