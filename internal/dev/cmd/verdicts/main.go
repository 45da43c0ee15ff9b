// Command verdicts measures how often reviews are wrong, by a deep search of another engine, and what
// they cost. Each game is FILE, FILE:NUMBER or FILE:FIRST-LAST.
//
//	verdicts -binary ./chessroom -baseline ./release games.pgn:1-10
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/chessroom/chessroom/internal/dev/load"
	"github.com/chessroom/chessroom/internal/dev/uciclient"
	"github.com/chessroom/chessroom/internal/dev/verdicts"
)

var (
	binary      = flag.String("binary", "", "the chessroom `program` to measure")
	baseline    = flag.String("baseline", "", "another `program`, such as the last release, to take turns with it")
	serverFlags = flag.String("flags", "", "more flags for the first program's server")
	judge       = flag.String("judge", "/usr/games/stockfish", "the UCI `program` that knows best")
	nodes       = flag.Int("nodes", 600_000, "the judge's nodes for a position")
	glance      = flag.Int("glance", 0, "search an unmarked move in full only if it looks suspect after so many `nodes`")
	cache       = flag.String("cache", defaultCache(), "the `file` that keeps the judge's answers")
)

func defaultCache() string {
	folder, _ := os.UserCacheDir() // Without one, it is the working folder.
	return filepath.Join(folder, "chessroom", "verdicts.jsonl")
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if *binary == "" || flag.NArg() == 0 {
		return errors.New("usage: verdicts -binary PROGRAM [FLAGS] FILE[:FIRST-LAST]…")
	}
	var games []verdicts.Game
	for _, source := range flag.Args() {
		more, err := verdicts.ReadGames(source)
		if err != nil {
			return err
		}
		games = append(games, more...)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	engine, err := uciclient.Start(ctx, *judge, nil)
	if err != nil {
		return err
	}
	defer engine.Close()
	check := verdicts.Check{Nodes: *nodes, Glance: *glance, Faults: os.Stdout}
	if check.Judge, err = verdicts.NewJudge(engine, *cache); err != nil {
		return err
	}
	defer check.Judge.Close()

	return load.FreshSQLite(*binary, strings.Fields(*serverFlags)...)(ctx, func(ours load.Target) error {
		reviewers := []*verdicts.Reviewer{{Name: "binary", Client: ours.Client}}
		if *baseline == "" {
			return measure(ctx, check, games, reviewers)
		}
		return load.FreshSQLite(*baseline)(ctx, func(theirs load.Target) error {
			return measure(ctx, check, games, append(reviewers, &verdicts.Reviewer{Name: "baseline", Client: theirs.Client}))
		})
	})
}

// measure has the reviewers take turns, so that a slow spell of the machine falls on all of them.
func measure(ctx context.Context, check verdicts.Check, games []verdicts.Game, reviewers []*verdicts.Reviewer) error {
	for _, game := range games {
		for _, reviewer := range reviewers {
			before := reviewer.CPU
			r, err := reviewer.Review(ctx, game)
			if err == nil {
				fmt.Printf("%s, %s: %.1f s\n", game.Name, reviewer.Name, (reviewer.CPU - before).Seconds())
				err = check.Add(&reviewer.Tally, game, r)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", reviewer.Name, err)
			}
		}
	}
	for _, reviewer := range reviewers {
		fmt.Printf("\n%s: %d games in %.1f s of CPU\n%v\n", reviewer.Name, len(games), reviewer.CPU.Seconds(), reviewer.Tally)
	}
	return nil
}
