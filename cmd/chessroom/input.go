package main

import (
	"context"
	"errors"
	"io"
	"os"
)

// withInput runs use on the named file, or on standard input for standardStream, until it ends or ctx does.
func withInput(ctx context.Context, name string, stdio streams, use func(io.Reader) error) error {
	input := stdio.in
	if name != standardStream {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // It was only read.
		input = file
	}

	// A read from a terminal or a pipe cannot be cancelled, so an interruption leaves it behind.
	done := make(chan error, 1)
	go func() { done <- use(input) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return errors.New("interrupted")
	}
}
