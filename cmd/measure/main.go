// Command measure times UCI engines side by side, one after another:
//
//	measure perft "chessroom uci" /usr/games/stockfish
//	measure -epd tactics-wac.epd -go "movetime 1000" solve "chessroom uci"
//	measure -epd tactics-wac.epd -go "depth 4" time "chessroom uci"
//	measure -epd match-openings.epd -go "nodes 200000" speed "chessroom uci" /usr/games/stockfish
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/chessroom/chessroom/internal/dev/match"
	"github.com/chessroom/chessroom/internal/dev/uciclient"
)

func main() {
	log.SetFlags(0)
	epd := flag.String("epd", "", "the `file` of positions to solve or time")
	limits := flag.String("go", "movetime 1000", "the `limits` of each search, as UCI gives them")
	flag.Parse()

	measure := map[string]func(*uciclient.Engine, []match.Record, string) (string, error){
		"perft": func(e *uciclient.Engine, _ []match.Record, _ string) (string, error) { return match.PerftSpeed(e) },
		"solve": match.Solve,
		"speed": match.SearchSpeed,
		"time":  match.MoveTimes,
	}[flag.Arg(0)]
	if measure == nil || flag.NArg() < 2 || flag.Arg(0) != "perft" && *epd == "" {
		log.Print("usage: measure perft ENGINE…, or measure -epd FILE [-go LIMITS] solve|speed|time ENGINE…")
		os.Exit(2)
	}
	var records []match.Record
	if *epd != "" {
		var err error
		if records, err = match.ReadEPD(*epd); err != nil {
			log.Fatal(err)
		}
	}

	for _, command := range flag.Args()[1:] {
		engine, err := uciclient.Start(context.Background(), command, nil)
		if err != nil {
			log.Fatal(err)
		}
		report, err := measure(engine, records, *limits)
		engine.Close()
		if err != nil {
			log.Fatalf("%s: %v", engine.Name, err)
		}
		fmt.Printf("%s: %s\n", engine.Name, report)
	}
}
