// Command train fits the neural evaluation to the positions that ai/internal/cmd/label has made.
// From the project's root:
//
//	go run ./ai/internal/cmd/train -dir DATA
//
// It keeps a checkpoint beside the data. A run that was stopped goes on from there, and ends with the
// same network as one that was not. One with other flags or more data refuses that checkpoint.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"os/signal"
)

func main() {
	log.SetFlags(log.Ltime)
	var c course
	flag.StringVar(&c.dir, "dir", ".", "the `directory` of the data")
	flag.StringVar(&c.out, "out", "ai/internal/nnue/network.bin", "the `file` to write the network to")
	flag.Int64Var(&c.steps, "steps", 180_000, "how many batches to learn from")
	flag.Float64Var(&c.rate, "rate", 0.001, "the highest learning rate")
	flag.Uint64Var(&c.seed, "seed", 1, "chooses the first weights and the order of the positions")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := c.run(ctx)
	if stop(); err != nil {
		log.Fatal(err)
	}
}
