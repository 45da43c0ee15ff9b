package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
)

// flagSet is a command's flags. Each one is also an environment variable, and the flag wins.
type flagSet struct {
	*flag.FlagSet
	synopsis string
	help     io.Writer
}

// newFlags starts the flags of the command that synopsis shows, such as "backup [FLAGS] FILE".
func newFlags(synopsis string, stdio streams) *flagSet {
	set := flag.NewFlagSet(synopsis, flag.ContinueOnError)
	set.SetOutput(io.Discard)
	return &flagSet{set, synopsis, stdio.out}
}

// parse reads the environment and then args, in which flags may come before or after the
// operands. It returns the operands, of which there must be from fewest to most.
func (f *flagSet) parse(args []string, fewest, most int) ([]string, error) {
	operands, err := f.parseArgs(args)
	if errors.Is(err, flag.ErrHelp) {
		f.printHelp()
		return nil, err
	}
	if err != nil {
		return nil, usageError(err.Error())
	}
	if len(operands) > most {
		return nil, usagef("unexpected argument %q; usage: chessroom %s", operands[most], f.synopsis)
	}
	if len(operands) < fewest {
		return nil, usagef("an argument is missing; usage: chessroom %s", f.synopsis)
	}
	return operands, f.fillFromEnvironment()
}

func (f *flagSet) parseArgs(args []string) (operands []string, err error) {
	for len(args) > 0 {
		if err := f.Parse(args); err != nil {
			return nil, err
		}
		rest := f.Args()
		if read := len(args) - len(rest); len(rest) == 0 || read > 0 && args[read-1] == "--" {
			return append(operands, rest...), nil
		}
		operands, args = append(operands, rest[0]), rest[1:]
	}
	return operands, nil
}

// fillFromEnvironment sets the flags that were not given. An empty variable counts as unset, since
// that is how Compose passes on one that the host did not define.
func (f *flagSet) fillFromEnvironment() (err error) {
	given := map[string]bool{}
	f.Visit(func(fl *flag.Flag) { given[fl.Name] = true })
	f.VisitAll(func(fl *flag.Flag) {
		if value := os.Getenv(envName(fl.Name)); value != "" && !given[fl.Name] && err == nil {
			if cause := fl.Value.Set(value); cause != nil {
				err = usagef("invalid value %q for %s: %v", value, envName(fl.Name), cause)
			}
		}
	})
	return err
}

func envName(flagName string) string {
	return "CHESSROOM_" + strings.ToUpper(strings.ReplaceAll(flagName, "-", "_"))
}

func (f *flagSet) printHelp() {
	fmt.Fprintf(f.help, "Usage: chessroom %s\n", f.synopsis)
	f.VisitAll(func(fl *flag.Flag) {
		operand, usage := flag.UnquoteUsage(fl)
		if fl.DefValue != "" {
			usage += " (default " + fl.DefValue + ")"
		}
		fmt.Fprintf(f.help, "\n  %-32s %s\n      %s\n", "--"+fl.Name+" "+operand, envName(fl.Name), usage)
	})
}

// storeFlags say where everything is kept.
type storeFlags struct{ dataDir, redisURL string }

// addStoreFlags adds --data and --redis-url, whose values are there once f is parsed.
func addStoreFlags(f *flagSet) *storeFlags {
	var s storeFlags
	f.StringVar(&s.dataDir, "data", defaultDataDir(runtime.GOOS), "keep everything in the folder `DIR`")
	f.StringVar(&s.redisURL, "redis-url", "", "keep everything in the Redis at `URL` instead")
	return &s
}
