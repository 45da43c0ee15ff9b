// Command puzzles makes and checks the built-in puzzles. See docs/puzzles.md.
//
//	puzzles -seed 1 -games 100 generate > unrated.csv
//	puzzles rate LICHESS.csv < unrated.csv > builtin.csv
//	puzzles compare LICHESS.csv
//	puzzles -seed 1 -sample 300 -nodes 100000 check /usr/games/stockfish < builtin.csv
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/internal/dev/puzzlegen"
	"github.com/chessroom/chessroom/internal/dev/uciclient"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
)

// leastSound is the share of a sample that the engine must bear out.
const leastSound = 0.97

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", 1, "decides the games, or the sample")
	games := flag.Int("games", 100, "how many games to play")
	sample := flag.Int("sample", 300, "how many puzzles to check")
	nodes := flag.Int("nodes", 100_000, "the nodes of each of the check's searches")
	flag.Parse()

	var err error
	switch job, path := flag.Arg(0), flag.Arg(1); {
	case job == "generate" && flag.NArg() == 1:
		err = generate(*seed, *games)
	case job == "rate" && flag.NArg() == 2:
		err = rate(path)
	case job == "compare" && flag.NArg() == 2:
		err = compare(path)
	case job == "check" && flag.NArg() == 2:
		err = check(path, *sample, *nodes, *seed)
	default:
		log.Print("usage: puzzles [FLAGS] generate | rate LICHESS.csv | compare LICHESS.csv | check ENGINE")
		os.Exit(2)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate(seed uint64, games int) error {
	const reportEvery = 100
	g := puzzlegen.New(seed)
	for number := 1; number <= games; number++ {
		if g.Play(number); number%reportEvery == 0 {
			log.Printf("engine %s, %d games: %v", ai.Version, number, g)
		}
	}
	return puzzle.WriteCSV(os.Stdout, g.Puzzles)
}

func readInput() ([]puzzle.Puzzle, error) {
	puzzles, faults, err := puzzle.ReadCSV(os.Stdin, math.MaxInt)
	if len(faults) > 0 {
		err = fmt.Errorf("line %d: %w", faults[0].Line, faults[0].Err)
	}
	return puzzles, err
}

func rate(path string) error {
	rated, err := puzzlegen.ReadLabelled(path)
	if err != nil {
		return err
	}
	puzzles, err := readInput()
	if err != nil {
		return err
	}
	puzzles = puzzlegen.Distinct(puzzles)
	puzzlegen.Calibrate(rated).Rank(puzzles)
	return puzzle.WriteCSV(os.Stdout, puzzles)
}

func compare(path string) error {
	labelled, err := puzzlegen.ReadLabelled(path)
	if err != nil {
		return err
	}
	for _, theme := range puzzle.Themes() {
		a := puzzlegen.Agree(theme, labelled)
		fmt.Printf("%-17s ours %3d  lichess's %3d  both %3d  precision %3.0f%%  recall %3.0f%%\n",
			theme, a.Ours, a.Theirs, a.Both, 100*a.Precision(), 100*a.Recall())
	}
	ours, flat := puzzlegen.RatingError(labelled)
	fmt.Printf("ratings are off by %.0f on average; one rating for all would be off by %.0f\n", ours, flat)
	return nil
}

func check(command string, count, nodes int, seed uint64) error {
	puzzles, err := readInput()
	if err != nil {
		return err
	}
	engine, err := uciclient.Start(context.Background(), command, nil)
	if err != nil {
		return err
	}
	defer engine.Close()
	sample, sound := puzzlegen.Sample(puzzles, count, seed), 0
	for _, p := range sample {
		switch objection, err := puzzlegen.Check(engine, p, nodes); {
		case err != nil:
			return err
		case objection != "":
			fmt.Println(p.ID, p.Themes, objection)
		default:
			sound++
		}
	}
	fmt.Printf("%s bears out %d of %d\n", engine.Name, sound, len(sample))
	if sound == 0 || float64(sound) < leastSound*float64(len(sample)) {
		return fmt.Errorf("that is under %.0f%%", 100*leastSound)
	}
	return nil
}
