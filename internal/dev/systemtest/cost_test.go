//go:build linux

package systemtest

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/randomgame"
	"github.com/chessroom/chessroom/internal/dev/redistest"
)

// These tests log figures for docs/performance.md. CHESSROOM_BINARY names another build to measure.

// meter is a server, and the processes whose costs are added up: its own and Redis's.
type meter struct {
	*node
	pids []int
}

func onEachMeter(t *testing.T, test func(*testing.T, meter)) {
	if !slow {
		t.Skip("set CHESSROOM_SLOW=1 to measure")
	}
	t.Run("sqlite", func(t *testing.T) {
		n := startNode(t, newSQLite(t))
		test(t, meter{n, []int{n.process.PID()}})
	})
	t.Run("redis", func(t *testing.T) {
		redis := redistest.Start(t)
		n := startNode(t, inRedis(redis.URL()))
		pid := numberIn(t, fmt.Sprint(redis.MustDo("info", "server")), `process_id:(\d+)`)
		test(t, meter{n, []int{n.process.PID(), pid}})
	})
}

func numberIn(t *testing.T, text, pattern string) int {
	t.Helper()
	number, err := strconv.Atoi(regexp.MustCompile(pattern).FindStringSubmatch(text)[1])
	check(t, err)
	return number
}

func (m meter) sum(file, pattern string) (total int) {
	for _, pid := range m.pids {
		text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
		check(m.t, err)
		total += numberIn(m.t, string(text), pattern)
	}
	return total
}

func (m meter) written() int { return m.sum("io", `(?m)^write_bytes: (\d+)`) }

func (m meter) cpu() time.Duration {
	const tick, userTime, systemTime = 10 * time.Millisecond, `\)(?: \S+){11} (\d+)`, `\)(?: \S+){12} (\d+)`
	return tick * time.Duration(m.sum("stat", userTime)+m.sum("stat", systemTime))
}

func TestCostOfAnIdleDay(t *testing.T) {
	t.Parallel()
	onEachMeter(t, func(t *testing.T, m meter) {
		t.Parallel()
		const sample, mostMB = 2 * time.Minute, 100
		startGame(m.node, m.node, nil).play("e2e4", "e7e5")
		time.Sleep(quietSpell)
		before := m.written()
		time.Sleep(sample)
		mb := (m.written() - before) * int(24*time.Hour/sample) / 1e6
		if t.Logf("%d MB a day", mb); mb >= mostMB {
			t.Errorf("want under %d", mostMB)
		}
	})
}

func TestCostOfACrowd(t *testing.T) {
	onEachMeter(t, func(t *testing.T, m meter) {
		const plies = 300
		script := randomgame.Moves(1, plies+1)
		for _, size := range []int{250, 500, 1000} {
			g := startGame(m.node, m.node, nil)
			g.play(script[:plies]...)
			idle := m.cpu()
			crowd := arrive(m.node, g[0].name, size)
			g[1].await("the first spectator", func(v view) bool { return v.Spectators > 0 })
			sent := time.Now()
			moveErr := g[0].do(client.MoveCommand("", script[plies], plies))
			waited := time.Since(sent)

			sockets := crowd()
			g[1].await("the crowd", func(v view) bool { return v.Spectators == len(sockets) })
			full := m.cpu()
			for _, socket := range sockets {
				socket.Close()
			}
			g[1].await("the crowd to go", func(v view) bool { return v.Spectators == 0 })
			t.Logf("%d spectators: %s of CPU to come, %s to go; a move waited %s", size, full-idle, m.cpu()-full, waited.Round(time.Millisecond))
			if moveErr != nil || len(sockets) < size {
				t.Errorf("%d were turned away, and the move got %v", size-len(sockets), moveErr)
			}
		}
	})
}

// arrive has spectators come at once. wait returns the sockets of those who were let in.
func arrive(n *node, room string, size int) (wait func() []*client.Socket) {
	var mu sync.Mutex
	var sockets []*client.Socket
	var joining errgroup.Group
	for range size {
		joining.Go(func() error {
			socket, err := n.api().Join(n.t.Context(), client.Session{}, room)
			if err != nil {
				return err
			}
			go func() {
				for err := error(nil); err == nil; {
					_, err = socket.Read()
				}
			}()
			mu.Lock()
			defer mu.Unlock()
			sockets = append(sockets, socket)
			return nil
		})
	}
	return func() []*client.Socket {
		if err := joining.Wait(); err != nil {
			n.t.Log(err)
		}
		return sockets
	}
}
