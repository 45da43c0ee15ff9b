package main

import (
	"context"
	"fmt"

	"github.com/chessroom/chessroom/ai"
)

func runBench(ctx context.Context, args []string, stdio streams) error {
	if _, err := newFlags("bench", stdio).parse(args, 0, 0); err != nil {
		return err
	}
	nodes, elapsed, err := ai.Bench(ctx)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(stdio.out, "%d nodes %.0f nps\n", nodes, float64(nodes)/elapsed.Seconds())
	return err
}
