// Command match plays two UCI engines against each other, each opening with both colors, and
// reports the first one's score and Elo difference with error bars:
//
//	match -clock 2s -increment 20ms "chessroom uci" /usr/games/glaurung
//	match -nodes 10000 -random-plies 2 -games 400 "./new uci" "./old uci"
//	match -option1 Level=3 -option2 Level=2 "chessroom uci" "chessroom uci"
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"

	"github.com/chessroom/chessroom/internal/dev/match"
)

func main() {
	log.SetFlags(0)
	var cfg match.Config
	openings := flag.String("openings", "../shared/data/match-openings.epd", "the `file` of start positions, a FEN on each line")
	games := flag.Int("games", 200, "games to play, rounded up to an even number")
	nodes := flag.Int64("nodes", 0, "nodes for each move")
	pgnFile := flag.String("pgn", "", "write the games to this `file`")
	flag.DurationVar(&cfg.Clock, "clock", 0, "each side's time for a game")
	flag.DurationVar(&cfg.Increment, "increment", 0, "time added after each move")
	flag.DurationVar(&cfg.MoveTime, "movetime", 0, "time for each move")
	flag.IntVar(&cfg.RandomPlies, "random-plies", 0, "random moves to play after each opening")
	flag.Uint64Var(&cfg.Seed, "seed", 1, "chooses the random moves")
	flag.BoolVar(&cfg.Adjudicate, "adjudicate", false, "end a game once both engines agree that it is won or dead")
	for i := range cfg.Players {
		flag.Func(fmt.Sprint("option", i+1), "set `NAME=VALUE` in that engine; may be repeated", func(option string) error {
			cfg.Players[i].Options = append(cfg.Players[i].Options, option)
			return nil
		})
	}
	flag.Parse()
	if flag.NArg() != 2 || *games < 1 {
		log.Print("usage: match [FLAGS] ENGINE1 ENGINE2")
		flag.PrintDefaults()
		os.Exit(2)
	}
	cfg.Pairs = (*games + 1) / 2
	for i := range cfg.Players {
		cfg.Players[i].Command, cfg.Players[i].Nodes = flag.Arg(i), *nodes
	}

	if err := run(cfg, *openings, *pgnFile); err != nil {
		log.Fatal(err)
	}
}

func run(cfg match.Config, openings, pgnFile string) error {
	const gamesPerReport = 20
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	records, err := match.ReadEPD(openings)
	if err != nil {
		return err
	}
	for _, record := range records {
		cfg.Openings = append(cfg.Openings, record.Position)
	}

	var pgn []byte
	tally, err := match.Run(ctx, cfg, func(g match.Game, tally *match.Tally) {
		pgn = append(pgn, g.PGN()...)
		if g.Forfeit {
			log.Printf("game %d: %s: %s", tally.Games(), g.Names[g.Position().Turn()], g.Reason)
		}
		if tally.Games()%gamesPerReport == 0 && tally.Games() < 2*cfg.Pairs {
			log.Print(tally)
		}
	})
	if tally.Games() > 0 {
		fmt.Println(tally)
	}
	if pgnFile != "" {
		err = errors.Join(err, os.WriteFile(pgnFile, pgn, 0o644))
	}
	return err
}
