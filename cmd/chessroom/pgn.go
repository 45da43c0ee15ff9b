package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/chessroom/chessroom/chess/pgn"
)

func runPGN(ctx context.Context, args []string, stdio streams) error {
	files, err := newFlags("pgn [FILE]", stdio).parse(args, 0, 1)
	if err != nil {
		return err
	}
	input := stdio.in
	if len(files) == 1 && files[0] != "-" {
		file, err := os.Open(files[0])
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // It was only read.
		input = file
	}

	// A read from a terminal or a pipe cannot be cancelled, so an interruption leaves it behind.
	done := make(chan error, 1)
	go func() { done <- rewritePGN(input, stdio) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return errors.New("interrupted")
	}
}

// rewritePGN writes every good game in export format, and reports each bad one.
func rewritePGN(input io.Reader, stdio streams) error {
	reader, output := pgn.NewReader(input), bufio.NewWriterSize(stdio.out, 64<<10)
	var text []byte
	for total, bad := 0, 0; ; total++ {
		game, err := reader.Read()
		if _, isBadGame := errors.AsType[*pgn.Error](err); isBadGame {
			fmt.Fprintln(stdio.err, "chessroom:", err)
			bad++
			continue
		}
		switch {
		case errors.Is(err, io.EOF) && bad > 0:
			return errors.Join(output.Flush(), fmt.Errorf("%d of %d games could not be read", bad, total))
		case errors.Is(err, io.EOF):
			return output.Flush()
		case err != nil:
			return errors.Join(output.Flush(), err)
		}
		text = game.Append(text[:0])
		if _, err := output.Write(text); err != nil {
			return err
		}
	}
}
