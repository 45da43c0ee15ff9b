package uciengine

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

var (
	errExited = errors.New("it has exited, or closed its output")
	errSilent = errors.New("it did not answer in time")
)

// The options that change with the search.
const (
	optionChess960 = "UCI_Chess960"
	optionMultiPV  = "MultiPV"
)

const maxNameLength = 80 // characters

// process is one copy of the program. Only kill is safe for concurrent use.
type process struct {
	name     string
	options  map[string]bool
	patience time.Duration

	input io.Writer
	lines chan []string // the words of each; closed when the output ends
	kill  func()        // returns once the process is gone
	fate  string        // how it ended, once kill has returned
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(text []byte) (int, error) {
	const kept = 300 // bytes
	*t = append(*t, text...)
	*t = slices.Delete(*t, 0, max(0, len(*t)-kept))
	return len(text), nil
}

func startProcess(path string, patience time.Duration) (*process, error) {
	cmd := exec.Command(path)
	// The server's settings hold its access code and its store's password.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "CHESSROOM_") })
	leadGroup(cmd)
	var complaints tail
	cmd.Stderr, cmd.WaitDelay = &complaints, patience/4 // A child that escapes the kill would hold the pipe open.
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, err
	}
	lifeline, err := startWithLifeline(cmd)
	if err != nil {
		return nil, err
	}

	killed := make(chan struct{})
	p := &process{name: filepath.Base(path), options: map[string]bool{}, patience: patience, input: input, lines: make(chan []string)}
	p.kill = sync.OnceFunc(func() {
		close(killed)
		killGroup(cmd.Process)
		_ = cmd.Wait() // It reports the kill, and closes the pipes.
		_ = lifeline.Close()
		p.fate = cmd.ProcessState.String()
		if last := strings.TrimSpace(string(complaints)); last != "" {
			p.fate += fmt.Sprintf(", after %q", last)
		}
	})
	go func() {
		defer close(p.lines)
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			if words := strings.Fields(scanner.Text()); len(words) > 0 {
				select {
				case p.lines <- words:
				case <-killed:
					return
				}
			}
		}
	}()
	return p, nil
}

// greet learns the program's name and options, and keeps it to one core.
func (p *process) greet() error {
	err := p.ask("uci", "uciok", startsWithin*p.patience, func(words []string) {
		line := strings.Join(words, " ")
		if name, ok := strings.CutPrefix(line, "id name "); ok {
			p.name = fmt.Sprintf("%.*s", maxNameLength, strings.ToValidUTF8(name, "?"))
		} else if option, ok := strings.CutPrefix(strings.ToLower(line), "option name "); ok {
			name, _, _ := strings.Cut(option, " type ")
			p.options[name] = true
		}
	})
	if err != nil {
		return fmt.Errorf("it does not speak UCI: %w", err)
	}
	settings := p.setting("Threads", 1) + p.setting("OwnBook", false) + p.setting("UCI_AnalyseMode", true)
	return p.ask(settings+"ucinewgame\nisready", "readyok", startsWithin*p.patience, nil)
}

func (p *process) offers(option string) bool { return p.options[strings.ToLower(option)] }

// setting is the command that sets an option, or nothing if the program lacks it.
func (p *process) setting(option string, value any) string {
	if !p.offers(option) {
		return ""
	}
	return fmt.Sprintf("setoption name %s value %v\n", option, value)
}

func (p *process) send(commands string) error {
	defer time.AfterFunc(p.patience, p.kill).Stop() // A program that has stopped reading would block the write.
	if _, err := io.WriteString(p.input, commands+"\n"); err != nil {
		return errExited
	}
	return nil
}

// ask sends commands, and waits for an answer. It gives each line before that to heard, if set.
func (p *process) ask(commands, answer string, wait time.Duration, heard func(words []string)) error {
	if err := p.send(commands); err != nil {
		return err
	}
	for late := time.After(wait); ; {
		select {
		case words, open := <-p.lines:
			switch {
			case !open:
				return errExited
			case words[0] == answer:
				return nil
			case heard != nil:
				heard(words)
			}
		case <-late:
			return errSilent
		}
	}
}
