//go:build linux

package systemtest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"regexp"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/launch"
	"github.com/chessroom/chessroom/internal/dev/redistest"
)

// storage is the flags that name a store.
type storage []string

func inFolder(dir string) storage { return storage{"--data", dir} }
func inRedis(url string) storage  { return storage{"--redis-url", url} }

func newSQLite(t *testing.T) storage { return inFolder(t.TempDir()) }
func newRedis(t *testing.T) storage  { return inRedis(redistest.Start(t).URL()) }

func onEachStore(t *testing.T, test func(*testing.T, storage)) {
	t.Parallel()
	for name, newStore := range map[string]func(*testing.T) storage{"sqlite": newSQLite, "redis": newRedis} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newStore(t))
		})
	}
}

// node is a server, through any number of restarts. Each start takes a new port.
type node struct {
	t       *testing.T
	store   storage
	flags   []string
	process *launch.Process
	client  atomic.Pointer[client.Client]
}

func startNode(t *testing.T, on storage, flags ...string) *node {
	t.Helper()
	n := &node{t: t, store: on, flags: slices.Concat([]string{"--addr", "127.0.0.1:0", "--rate-limit=false"}, on, flags)}
	n.start()
	t.Cleanup(func() {
		n.kill()
		if output := n.process.Output(); t.Failed() {
			t.Logf("a node's last output:\n%s", output[max(0, len(output)-4000):])
		}
	})
	return n
}

func (n *node) start() {
	n.t.Helper()
	cmd := command(n.t, n.flags...)
	ctx, cancel := context.WithTimeout(n.t.Context(), patience)
	defer cancel()
	process, api, err := launch.Server(ctx, cmd)
	check(n.t, err)
	n.process = process
	n.client.Store(api)
}

// api returns nil while the node is down. Any goroutine may call it.
func (n *node) api() *client.Client { return n.client.Load() }

var crashReport = regexp.MustCompile(`(?s)(panic|fatal error|DATA RACE).{0,1000}`)

func (n *node) kill() {
	n.t.Helper()
	if n.client.Swap(nil) == nil {
		return
	}
	n.process.Kill()
	if report := crashReport.FindString(n.process.Output()); report != "" {
		n.t.Errorf("the server reported:\n%s", report)
	}
}

func (n *node) restart() {
	n.t.Helper()
	n.kill()
	n.start()
}

func (n *node) signal(s syscall.Signal) {
	n.t.Helper()
	check(n.t, n.process.Signal(s))
}

func (n *node) newSession(name string) client.Session {
	n.t.Helper()
	s, err := n.api().NewSession(n.t.Context(), name)
	check(n.t, err)
	return s
}

func (n *node) newHost() client.Session {
	n.t.Helper()
	code, err := launch.HostCode(binary(n.t), n.store...)
	check(n.t, err)
	s, err := n.api().NewHost(n.t.Context(), "Coach", code)
	check(n.t, err)
	return s
}

func (n *node) room(name string) client.Room {
	n.t.Helper()
	room, err := n.api().Room(n.t.Context(), name)
	check(n.t, err)
	return room
}

func (n *node) get(path string) string {
	n.t.Helper()
	body, err := n.api().Get(n.t.Context(), path)
	check(n.t, err)
	return string(body)
}

func (n *node) awaitReady() {
	n.t.Helper()
	eventually(n.t, "/readyz to pass", func() error {
		_, err := n.api().Get(n.t.Context(), "/readyz")
		return err
	})
}

func (n *node) awaitUnready() {
	n.t.Helper()
	eventually(n.t, "/readyz to fail", func() error {
		_, err := n.api().Get(n.t.Context(), "/readyz")
		if refusal, ok := errors.AsType[*client.Error](err); ok && refusal.Status == http.StatusServiceUnavailable {
			return nil
		}
		return errors.Join(errors.New("it is not 503"), err)
	})
}

func command(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cmd := launch.Command(binary(t), args...)
	cmd.Dir = scratch
	return cmd
}

// outcome is how a command ended.
type outcome struct {
	status         int
	stdout, stderr string
}

func finish(t *testing.T, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	check(t, cmd.Start())
	defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
	_ = cmd.Wait() // The status says it all.
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// run runs a command of chessroom that must succeed, and returns its output.
func (on storage) run(t *testing.T, args ...string) string {
	t.Helper()
	ended := finish(t, command(t, slices.Concat(args, on)...))
	if ended.status != 0 {
		t.Fatalf("chessroom %v: %+v", args, ended)
	}
	return ended.stdout
}

func equal[T comparable](what string, got, want T) error {
	if got != want {
		return fmt.Errorf("%s is %+v, want %+v", what, got, want)
	}
	return nil
}
