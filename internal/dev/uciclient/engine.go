// Package uciclient drives a chess engine in another process, for matches and measurements.
package uciclient

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Errors from an engine that can no longer be used.
var (
	ErrCrashed = errors.New("the engine has exited")
	ErrSilent  = errors.New("the engine did not answer in time")
)

const startupPatience = 30 * time.Second

// fairOptions give every engine that has them the same resources. Each is NAME=VALUE.
var fairOptions = []string{"Threads=1", "Hash=16", "Ponder=false", "OwnBook=false"}

// Engine is a running engine. It is not safe for concurrent use.
type Engine struct {
	Name string // As the engine gives it.

	process *exec.Cmd
	input   io.Writer
	lines   chan string
}

// Start runs a command line, which is split at spaces, and sets one thread, a 16 MB hash, no
// pondering and no book. Then it sets the given options, each written NAME=VALUE.
func Start(ctx context.Context, command string, options []string) (*Engine, error) {
	words := strings.Fields(command)
	if len(words) == 0 {
		return nil, errors.New("an engine's command is empty")
	}
	e := &Engine{Name: words[0], process: exec.CommandContext(ctx, words[0], words[1:]...), lines: make(chan string, 256)}
	output, err := e.process.StdoutPipe()
	if err == nil {
		e.input, err = e.process.StdinPipe()
	}
	if err == nil {
		err = e.process.Start()
	}
	if err != nil {
		return nil, err
	}
	go func() {
		defer close(e.lines)
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			e.lines <- scanner.Text()
		}
	}()
	if err := e.configure(options); err != nil {
		e.Close()
		return nil, fmt.Errorf("%s: %w", command, err)
	}
	return e, nil
}

func (e *Engine) configure(options []string) error {
	lines, err := e.Ask("uci", "uciok", startupPatience)
	if err != nil {
		return err
	}
	var offered []string
	for _, line := range lines {
		if name, ok := strings.CutPrefix(line, "id name "); ok {
			e.Name = name
		} else if option, ok := strings.CutPrefix(line, "option name "); ok {
			name, _, _ := strings.Cut(option, " type ")
			offered = append(offered, strings.ToLower(name))
		}
	}
	var commands strings.Builder
	for i, option := range slices.Concat(fairOptions, options) {
		if name, value, _ := strings.Cut(option, "="); slices.Contains(offered, strings.ToLower(name)) {
			fmt.Fprintf(&commands, "setoption name %s value %s\n", name, value)
		} else if i >= len(fairOptions) {
			return fmt.Errorf("the engine has no option %q", name)
		}
	}
	_, err = e.Ask(commands.String()+"isready", "readyok", startupPatience)
	return err
}

// Close ends the process.
func (e *Engine) Close() {
	_ = e.process.Process.Kill() // It fails only if the process has ended already.
	go func() {
		for range e.lines { //nolint:revive // Drained so that the reader ends.
		}
	}()
	_ = e.process.Wait() // It reports the kill.
}

// Ask sends commands, and returns the lines that follow up to the first that starts with last.
func (e *Engine) Ask(commands, last string, patience time.Duration) ([]string, error) {
	if _, err := io.WriteString(e.input, commands+"\n"); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCrashed, err)
	}
	var lines []string
	for timeout := time.After(patience); ; {
		select {
		case line, open := <-e.lines:
			if !open {
				return nil, ErrCrashed
			}
			if lines = append(lines, line); strings.HasPrefix(line, last) {
				return lines, nil
			}
		case <-timeout:
			return nil, ErrSilent
		}
	}
}

// NewGame makes the engine forget earlier searches.
func (e *Engine) NewGame() error {
	_, err := e.Ask("ucinewgame\nisready", "readyok", startupPatience)
	return err
}

// Answer is an engine's move, with the last score and count of nodes that it reported.
type Answer struct {
	Move     string
	CP, Mate int
	Nodes    int64
	Elapsed  time.Duration // By the caller's clock.
}

// Search asks for a move after the given UCI moves from fen. The limits are the rest of the "go"
// command, such as "depth 4".
func (e *Engine) Search(fen string, moves []string, limits string, patience time.Duration) (Answer, error) {
	position := "position fen " + fen
	if len(moves) > 0 {
		position += " moves " + strings.Join(moves, " ")
	}
	start := time.Now()
	lines, err := e.Ask(position+"\ngo "+limits, "bestmove", patience)
	answer := Answer{Elapsed: time.Since(start)}
	for _, line := range lines {
		answer.read(strings.Fields(line))
	}
	return answer, err
}

func (a *Answer) read(words []string) {
	if len(words) > 1 && words[0] == "bestmove" {
		a.Move = words[1]
	}
	if i := slices.Index(words, "nodes"); i >= 0 && i+1 < len(words) {
		if n, err := strconv.ParseInt(words[i+1], 10, 64); err == nil {
			a.Nodes = n
		}
	}
	if i := slices.Index(words, "score"); i >= 0 && i+2 < len(words) {
		n, err := strconv.Atoi(words[i+2])
		switch {
		case err != nil:
		case words[i+1] == "mate":
			a.CP, a.Mate = 0, n
		default:
			a.CP, a.Mate = n, 0
		}
	}
}
