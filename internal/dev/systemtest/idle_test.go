//go:build linux

package systemtest

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/redistest"
)

// quietSpell is several heartbeats and sweeps long.
const quietSpell = 4 * time.Second

// disk is a server with the folder that its store writes to.
type disk struct {
	*node
	dir   string
	crash fault // loses all that is not in the folder
}

func onEachDisk(t *testing.T, test func(*testing.T, disk)) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		dir := t.TempDir()
		n := startNode(t, inFolder(dir))
		test(t, disk{n, dir, killing(n)})
	})
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		redis := redistest.Start(t)
		n := startNode(t, inRedis(redis.URL()))
		test(t, disk{n, redis.Dir(), func(wait func()) {
			redis.Kill()
			killing(n)(func() {
				wait()
				redis.Restart()
			})
		}})
	})
}

// files describes the folder in a way that any write changes.
func (d disk) files() (all string) {
	check(d.t, filepath.WalkDir(d.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			all += fmt.Sprintln(path, info.Size(), info.ModTime())
		}
		return err
	}))
	return all
}

func (d disk) awaitQuiet() {
	eventually(d.t, "the disk to rest", func() error {
		before := d.files()
		time.Sleep(quietSpell) // The event is that nothing is written.
		return equal("the folder", d.files(), before)
	})
}

func TestTheDiskRestsWhileNoTimeRuns(t *testing.T) {
	onEachDisk(t, func(t *testing.T, d disk) {
		untimed := startGame(d.node, d.node, nil)
		untimed.play("e2e4", "e7e5")
		ended := startGame(d.node, d.node, &client.TimeControl{InitialMs: time.Hour.Milliseconds()})
		ended.play("f2f3", "e7e5", "g2g4", "d8h4")
		d.awaitQuiet()

		d.get("/readyz")
		check(t, untimed[0].do(client.Command{Type: "ping"}))
		room := d.room(untimed[0].name)
		check(t, equal("whether both are online", room.White.Online && room.Black.Online, true))
	})
}

func TestACrashAfterARestChargesOnlyTheTimeInService(t *testing.T) {
	t.Parallel()
	const clock, down = time.Minute, 5 * time.Second
	for name, thinking := range map[string]time.Duration{"as a clock starts": 0, "while it runs": 2 * mostCharged} {
		t.Run(name, func(t *testing.T) {
			onEachDisk(t, func(t *testing.T, d disk) {
				d.awaitQuiet()
				g := startGame(d.node, d.node, &client.TimeControl{InitialMs: clock.Milliseconds()})
				began := time.Now()
				g.play("e2e4", "e7e5")
				time.Sleep(thinking)
				d.crash(func() { time.Sleep(down) })

				charged := clock - time.Duration(d.reopen(g[0]).now().Game.Clock.WhiteMs)*time.Millisecond
				if least, most := thinking-mostCharged, time.Since(began)-down; charged < least || charged > most {
					t.Errorf("%s was charged, want from %s to %s", charged, least, most)
				}
			})
		})
	}
}
