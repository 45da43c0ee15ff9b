// Package fakeengine turns a test's own binary into a UCI program that misbehaves when told to. It is
// otherwise the built-in engine under another name.
package fakeengine

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chessroom/chessroom/ai/uci"
)

// Name is the program's "id name".
const Name = "Fake 1.0"

// What the program may do when it is told to search. Any other text is printed as its answer.
const (
	Behave = ""
	Hang   = "hang"
	Crash  = "crash"
	Babble = "babble" // prints for ever, and never a move
	Cheat  = "info depth 1 score cp 10\nbestmove a1h7"
)

const folderVariable = "FAKE_ENGINE_FOLDER"

// Program is a script that starts the engine as its child, as a host's wrapper would.
type Program struct {
	Path string
	t    testing.TB
}

// Install writes a program for one test, whose TestMain must call [RunIfAsked].
func Install(t testing.TB) *Program {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	p := &Program{filepath.Join(folder, "an engine"), t}
	p.Rewrite(fmt.Sprintf("%s=%q %q", folderVariable, folder, self))
	return p
}

// Rewrite replaces the script's commands.
func (p *Program) Rewrite(commands string) {
	p.write(filepath.Base(p.Path), "#!/bin/sh\n"+commands+"\n")
}

// OnGo sets what every copy does with its next searches.
func (p *Program) OnGo(behaviour string) { p.write("behaviour", behaviour) }

func (p *Program) write(name, text string) {
	// A child that is forked meanwhile would hold the script open, and so make it unfit to run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := os.WriteFile(filepath.Join(filepath.Dir(p.Path), name), []byte(text), 0o700); err != nil {
		p.t.Fatal(err)
	}
}

// Started returns the process id of each copy that has been started.
func (p *Program) Started() (pids []int) {
	for word := range strings.FieldsSeq(p.read("started")) {
		pid, _ := strconv.Atoi(word) // RunIfAsked wrote it.
		pids = append(pids, pid)
	}
	return pids
}

// Heard returns all the commands that the copies have been sent.
func (p *Program) Heard() string { return p.read("heard") }

func (p *Program) read(name string) string { return read(filepath.Dir(p.Path), name) }

func read(folder, name string) string {
	text, _ := os.ReadFile(filepath.Join(folder, name)) // A file that is missing is empty.
	return string(text)
}

func note(folder, name string, line any) {
	if file, err := os.OpenFile(filepath.Join(folder, name), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600); err == nil {
		fmt.Fprintln(file, line)
		file.Close()
	}
}

// RunIfAsked never returns in a process that a [Program] has started.
func RunIfAsked() {
	folder := os.Getenv(folderVariable)
	if folder == "" {
		return
	}
	note(folder, "started", os.Getpid())
	commands, toEngine := io.Pipe()
	go func() { _ = uci.Serve(context.Background(), commands, os.Stdout) }() // It ends with the process.
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		command := lines.Text()
		note(folder, "heard", command)
		switch behaviour := read(folder, "behaviour"); {
		case command == "uci":
			fmt.Printf("id name %s\noption name MultiPV type spin\noption name UCI_Chess960 type check\nuciok\n", Name)
		case !strings.HasPrefix(command, "go") || behaviour == Behave:
			fmt.Fprintln(toEngine, command)
		case behaviour == Hang:
			time.Sleep(time.Hour)
		case behaviour == Crash:
			os.Exit(1)
		case behaviour == Babble:
			for {
				fmt.Println("info string thinking")
			}
		default:
			fmt.Println(behaviour)
		}
	}
	os.Exit(0)
}
