package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/backup"
	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

// standardStream, in place of a file, is standard output or input.
const standardStream = "-"

func runBackup(ctx context.Context, args []string, stdio streams) error {
	f := newFlags("backup [FLAGS] FILE (- for standard output)", stdio)
	where := addStoreFlags(f)
	operands, err := f.parse(args, 1, 1)
	if err != nil {
		return err
	}
	path := operands[0]
	if isSameFile(path, filepath.Join(where.dataDir, sqlitestore.FileName)) {
		return usagef("%s is the store itself; name another file for the backup", path)
	}
	b, err := where.openExisting(ctx, stdio)
	if err != nil {
		return err
	}
	defer b.Close()

	var summary backup.Summary
	if path == standardStream {
		summary, err = backup.Write(ctx, stdio.out, b.Store)
	} else {
		summary, err = backup.WriteFile(ctx, path, b.Store)
	}
	if err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	printSummary(stdio.err, "Backed up", summary)
	return nil
}

func runRestore(ctx context.Context, args []string, stdio streams) error {
	f := newFlags("restore [FLAGS] FILE (- for standard input)", stdio)
	where := addStoreFlags(f)
	operands, err := f.parse(args, 1, 1)
	if err != nil {
		return err
	}
	source := stdio.in
	if path := operands[0]; path != standardStream {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		source = file
	}
	b, err := where.open(ctx, stdio)
	if err != nil {
		return err
	}
	defer b.Close()

	file, err := rereadable(ctx, source)
	if err != nil {
		return err
	}
	summary, err := backup.Restore(ctx, b.Store, file)
	if err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	printSummary(stdio.err, "Restored", summary)
	return nil
}

// rereadable reads a pipe into memory: the image has no folder for temporary files.
func rereadable(ctx context.Context, source io.Reader) (io.ReadSeeker, error) {
	if file, ok := source.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return file, nil
		}
	}
	var content bytes.Buffer
	done := make(chan error, 1)
	go func() {
		_, err := content.ReadFrom(source)
		done <- err
	}()
	select {
	case err := <-done:
		return bytes.NewReader(content.Bytes()), err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func printSummary(w io.Writer, verb string, s backup.Summary) {
	fmt.Fprintf(w, "%s %s, %s and %s.\n", verb, counted(s.Players, "player"), counted(s.Rooms, "room"), counted(s.Games, "finished game"))
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// open opens the store for a command that may run beside a server.
func (s *storeFlags) open(ctx context.Context, stdio streams) (*backend.Backend, error) {
	log := slog.New(slog.NewTextHandler(stdio.err, nil))
	return backend.Open(ctx, backend.Config{DataDir: s.dataDir, RedisURL: s.redisURL, Log: log})
}

// openExisting keeps a mistyped folder from passing for an empty store.
func (s *storeFlags) openExisting(ctx context.Context, stdio streams) (*backend.Backend, error) {
	if _, err := os.Stat(s.dataDir); s.redisURL == "" && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no data folder %s; name the store with --data or --redis-url", s.dataDir)
	}
	return s.open(ctx, stdio)
}
