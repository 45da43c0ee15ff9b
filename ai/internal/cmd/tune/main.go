// Command tune fits the evaluation's weights to games that the engine has played against itself.
// From the project's root:
//
//	go run ./ai/internal/cmd/tune              fit the stored games and write the weights
//	go run ./ai/internal/cmd/tune -play 1000   add games, played with the current weights
package main

import (
	"flag"
	"log"
)

func main() {
	log.SetFlags(0)
	gamesFile := flag.String("games", "ai/internal/cmd/tune/games.gz", "the `file` of games")
	out := flag.String("out", "ai/internal/eval/weights.go", "the `file` to write the weights to")
	epochs := flag.Int("epochs", defaultEpochs, "passes over the positions")
	count := flag.Int("play", 0, "play this many `games` and add them to the file, instead of fitting")
	nodes := flag.Int64("nodes", 2500, "nodes for each move of a new game")
	seed := flag.Uint64("seed", 1, "chooses the openings of new games")
	flag.Parse()

	var err error
	if *count > 0 {
		err = addGames(*gamesFile, *count, *nodes, *seed)
	} else {
		err = fitWeights(*gamesFile, *out, *epochs)
	}
	if err != nil {
		log.Fatal(err)
	}
}
