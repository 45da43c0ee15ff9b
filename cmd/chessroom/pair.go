package main

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/trf"
)

func runPair(ctx context.Context, args []string, stdio streams) error {
	files, err := newFlags("pair FILE", stdio).parse(args, 1, 1)
	if err != nil {
		return err
	}
	return withInput(ctx, files[0], stdio, func(input io.Reader) error { return pairNextRound(ctx, input, stdio.out) })
}

// pairNextRound prints the number of boards, then each board's start numbers, with 0 for the bye.
func pairNextRound(ctx context.Context, input io.Reader, output io.Writer) error {
	file, err := trf.Read(input)
	if err != nil {
		return err
	}
	past, request, err := file.NextSwiss()
	if err != nil {
		return err
	}
	boards, err := pairing.Swiss(ctx, past, request)
	if err != nil {
		return fmt.Errorf("round %d: %w", len(past.Rounds)+1, err)
	}
	var text bytes.Buffer
	fmt.Fprintln(&text, len(boards))
	for _, b := range boards {
		black := 0
		if b.Black != history.Nobody {
			black = file.Players[b.Black].Number
		}
		fmt.Fprintln(&text, file.Players[b.White].Number, black)
	}
	_, err = text.WriteTo(output)
	return err
}
