package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/learn/gametree"
	"github.com/chessroom/chessroom/internal/words"
)

func runPGN(ctx context.Context, args []string, stdio streams) error {
	flags := newFlags("pgn [FLAGS] [FILE]", stdio)
	encoding := flags.String("encoding", "", "read the file in the encoding `NAME`, such as windows-1251")
	files, err := flags.parse(args, 0, 1)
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
	reader, err := gametree.NewReader(input, *encoding)
	if err != nil {
		return usageError(words.Of(err).Text)
	}

	// A read from a terminal or a pipe cannot be cancelled, so an interruption leaves it behind.
	done := make(chan error, 1)
	go func() { done <- rewritePGN(reader, stdio) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return errors.New("interrupted")
	}
}

// rewritePGN writes every good game in export format, and reports each bad one.
func rewritePGN(reader *pgn.Reader, stdio streams) error {
	output := bufio.NewWriterSize(stdio.out, 64<<10)
	var text []byte
	for total, bad := 0, 0; ; total++ {
		game, err := reader.Read()
		if _, isBadGame := errors.AsType[*pgn.Error](err); isBadGame {
			fmt.Fprintln(stdio.err, "chessroom:", err)
			bad++
			continue
		}
		if errors.Is(err, io.EOF) {
			printNotes(stdio.err, reader, total)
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

// printNotes tells of what is no fault, and may still not be what was meant.
func printNotes(w io.Writer, reader *pgn.Reader, games int) {
	if games == 0 {
		fmt.Fprintln(w, "chessroom: there were no games in the input")
	}
	if assumed := reader.AssumedEncoding(); assumed != "" {
		fmt.Fprintf(w, "chessroom: some text is not UTF-8, and was read as %s; if names look wrong, give --encoding\n", assumed)
	}
}
