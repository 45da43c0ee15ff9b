// Command chessroom is a chess server that anyone can host, with its engine and its tools.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/chessroom/chessroom/internal/store/redisstore"
)

// streams are a command's standard input, output and error.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

// A command's context ends at the first SIGINT or SIGTERM. Its error becomes one line on standard
// error.
type command struct {
	name, summary string
	run           func(ctx context.Context, args []string, stdio streams) error
}

var commands = []command{
	{"serve", "Run the server (the default)", runServe},
	{"backup", "Write everything that is stored to one file", runBackup},
	{"restore", "Fill an empty store from a backup", runRestore},
	{"admin", "List and close rooms; rename, block or erase players; export games", runAdmin},
	{"pgn", "Check PGN and rewrite it in export format", runPGN},
	{"pair", "Pair the next round of a Swiss from a TRF file", runPair},
	{"puzzles", "Print the built-in puzzles as CSV", runPuzzles},
	{"uci", "Run the engine over UCI", runUCI},
	{"bench", "Print the search's node signature and speed", runBench},
	{"healthcheck", "Ask the server on this machine whether it is ready", runHealthcheck},
	{"version", "Print the version", runVersion},
}

// usageError is a wrong call, as opposed to a job that failed.
type usageError string

func (e usageError) Error() string { return string(e) }

func usagef(format string, args ...any) error { return usageError(fmt.Sprintf(format, args...)) }

const (
	exitFailed = 1
	exitUsage  = 2
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal kills.
	os.Exit(run(ctx, arguments(os.Args), streams{os.Stdin, os.Stdout, os.Stderr}))
}

// arguments drops the program's name. With no others, a name that contains "uci" asks for the engine,
// since some chess programs cannot pass arguments.
func arguments(argv []string) []string {
	if len(argv) == 1 && strings.Contains(strings.ToLower(filepath.Base(argv[0])), "uci") {
		return []string{"uci"}
	}
	return argv[1:]
}

// run returns the exit status.
func run(ctx context.Context, args []string, stdio streams) int {
	err := dispatch(ctx, args, stdio)
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	fmt.Fprintln(stdio.err, "chessroom:", strings.ReplaceAll(err.Error(), "\n", "; "))
	if _, ok := errors.AsType[usageError](err); ok || errors.Is(err, redisstore.ErrBadURL) {
		return exitUsage
	}
	return exitFailed
}

func dispatch(ctx context.Context, args []string, stdio streams) error {
	name := "serve"
	if len(args) > 0 {
		switch first := args[0]; {
		case first == "help" && len(args) > 1:
			name, args = args[1], []string{"--help"}
		case first == "help" || first == "--help" || first == "-help" || first == "-h":
			printCommands(stdio.out)
			return nil
		case first == "--version":
			name, args = "version", args[1:]
		case !strings.HasPrefix(first, "-"):
			name, args = first, args[1:]
		}
	}
	for _, c := range commands {
		if c.name == name {
			return c.run(ctx, args, stdio)
		}
	}
	return usagef(`unknown command %q; "chessroom help" lists the commands`, name)
}

func printCommands(w io.Writer) {
	fmt.Fprint(w, "Chessroom is a chess server that anyone can host.\n\nUsage: chessroom [COMMAND] [FLAGS]\n\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %-12s %s\n", c.name, c.summary)
	}
	fmt.Fprint(w, "\n\"chessroom help COMMAND\" lists a command's flags.\n")
}
