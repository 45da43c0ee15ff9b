package main

import (
	"context"

	"github.com/chessroom/chessroom/internal/learn/puzzle"
)

func runPuzzles(_ context.Context, args []string, stdio streams) error {
	if _, err := newFlags("puzzles", stdio).parse(args, 0, 0); err != nil {
		return err
	}
	return puzzle.WriteCSV(stdio.out, puzzle.BuiltIn())
}
