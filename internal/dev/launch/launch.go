// Package launch runs servers as child processes, for the system tests and the load tool.
package launch

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/chessroom/chessroom/internal/dev/client"
)

// Process is a running child. It is safe for concurrent use.
type Process struct {
	cmd    *exec.Cmd
	output transcript
	exited chan struct{}
}

// Command prepares a child that inherits none of the caller's CHESSROOM_ settings, which could
// point it at a store that matters.
func Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "CHESSROOM_") })
	return cmd
}

// Start runs cmd until it prints something that matches ready, and returns the match. On Linux,
// the child dies with its parent.
func Start(ctx context.Context, cmd *exec.Cmd, ready *regexp.Regexp) (*Process, string, error) {
	p := &Process{cmd: cmd, exited: make(chan struct{})}
	p.output.grew = make(chan struct{}, 1)
	cmd.Stdout, cmd.Stderr = &p.output, &p.output
	dieWithParent(cmd)
	if err := cmd.Start(); err != nil {
		return nil, "", err
	}
	go func() {
		_ = cmd.Wait() // Wait reports the status.
		close(p.exited)
	}()
	for {
		select {
		case <-p.output.grew:
			if match := ready.FindString(p.Output()); match != "" {
				return p, match, nil
			}
		case <-p.exited:
			return nil, "", fmt.Errorf("%s ended at its start (%s): %s", cmd.Path, cmd.ProcessState, p.Output())
		case <-ctx.Done():
			p.Kill()
			return nil, "", fmt.Errorf("%s did not start: %w: %s", cmd.Path, ctx.Err(), p.Output())
		}
	}
}

var printedURL = regexp.MustCompile(`http://(127\.0\.0\.1|localhost):[1-9]\d*[^\s"]*\s`)

// Server starts a server that prints its loopback URL, and returns a client of it.
func Server(ctx context.Context, cmd *exec.Cmd) (*Process, *client.Client, error) {
	p, url, err := Start(ctx, cmd, printedURL)
	if err != nil {
		return nil, nil, err
	}
	c, err := client.New(strings.TrimSpace(url))
	if err != nil {
		p.Kill()
		return nil, nil, err
	}
	return p, c, nil
}

// PID returns the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Output returns all that the process has printed.
func (p *Process) Output() string { return p.output.String() }

// Signal sends a signal.
func (p *Process) Signal(s os.Signal) error { return p.cmd.Process.Signal(s) }

// Kill ends the process with no warning, if it still runs, and waits until it is gone.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // It fails only for a process that has ended.
	<-p.exited
}

// Wait returns the exit status, once there is one; -1 means that a signal ended the process.
func (p *Process) Wait() int {
	<-p.exited
	return p.cmd.ProcessState.ExitCode()
}

// transcript is output that can be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
	grew chan struct{}
}

func (t *transcript) Write(b []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	select {
	case t.grew <- struct{}{}:
	default:
	}
	return t.text.Write(b)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}
