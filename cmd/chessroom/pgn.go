package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/learn/gametree"
	"github.com/chessroom/chessroom/internal/words"
)

func runPGN(ctx context.Context, args []string, stdio streams) error {
	flags := newFlags("pgn [FLAGS] [FILE]", stdio)
	encoding := flags.String("encoding", "", "read the file in the encoding `NAME`, such as windows-1251")
	pieces := flags.String("letters", "", "read moves with these `LETTERS` for king, queen, rook, bishop and knight, such as K,D,T,L,S")
	files, err := flags.parse(args, 0, 1)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		files = []string{standardStream}
	}
	return withInput(ctx, files[0], stdio, func(input io.Reader) error {
		reader, err := gametree.NewReader(input, gametree.Spelling{Encoding: *encoding, Letters: *pieces})
		if err != nil {
			return usageError(words.Of(err).Text)
		}
		return rewritePGN(reader, stdio)
	})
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
	if lines, first := reader.PassedOver(); lines > 0 {
		fmt.Fprintf(w, "chessroom: passed over %s outside any game, from line %d\n", counted(lines, "line"), first)
	}
	if assumed := reader.AssumedEncoding(); assumed != "" {
		fmt.Fprintf(w, "chessroom: some text is not UTF-8, and was read as %s; if names look wrong, give --encoding\n", assumed)
	}
}
