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
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

// standardStream, in place of a file, is standard output or input.
const standardStream = "-"

func runBackup(ctx context.Context, args []string, stdio streams) error {
	f := newFlags("backup [FLAGS] FILE (- for standard output)", stdio)
	where := addStoreFlags(f)
	salvage := f.Bool("salvage", false, "back up all that can be read of a damaged store, and name what is left out")
	operands, err := f.parse(args, 1, 1)
	if err != nil {
		return err
	}
	path := operands[0]
	if err := checkTarget(path, where.dataDir, *salvage); err != nil {
		return err
	}
	b, err := where.openExisting(ctx, stdio)
	if err != nil {
		return err
	}
	defer b.Close()

	from, losses := store.Dumps(b.Store), 0
	if *salvage {
		from = backup.Salvaging(from, func(what string) {
			losses++
			fmt.Fprintf(stdio.err, "Left out: %s\n", what)
		})
	}
	var summary backup.Summary
	if path == standardStream {
		summary, err = backup.Write(ctx, stdio.out, from)
	} else {
		summary, err = backup.WriteFile(ctx, path, from)
	}
	if errors.Is(err, store.ErrDamaged) && !*salvage {
		err = fmt.Errorf("%w; --salvage backs up all that can be read", err)
	}
	if err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	printSummary(stdio.err, "Backed up", summary)
	if losses > 0 {
		fmt.Fprintf(stdio.err, "Left out %s.\n", counted(losses, "damaged item"))
	}
	return nil
}

// checkTarget refuses a file that is worth more than the backup that would replace it.
func checkTarget(path, dataDir string, salvage bool) error {
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if isSameFile(path, filepath.Join(dataDir, sqlitestore.FileName+suffix)) {
			return usagef("%s is the store itself; name another file for the backup", path)
		}
	}
	if _, err := os.Stat(path); err == nil && salvage && path != standardStream {
		return usagef("%s exists, and may hold what a salvage leaves out; name a new file", path)
	}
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

// rereadable reads a pipe into memory, so that no copy of it is left in a temporary file.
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
	if s.Docs > 0 {
		fmt.Fprintf(w, "%s %s too.\n", verb, counted(s.Docs, "other record"))
	}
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

// open opens the store for a command that may run beside a server, and creates it if there is none.
func (s *storeFlags) open(ctx context.Context, stdio streams) (*backend.Backend, error) {
	return backend.Open(ctx, s.config(stdio))
}

// openExisting keeps a mistyped folder or database from passing for an empty store.
func (s *storeFlags) openExisting(ctx context.Context, stdio streams) (*backend.Backend, error) {
	if _, err := os.Stat(s.dataDir); s.redisURL == "" && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no data folder %s; %s", s.dataDir, nameTheStore)
	}
	config := s.config(stdio)
	config.Existing = true
	b, err := backend.Open(ctx, config)
	if errors.Is(err, store.ErrNoStore) {
		err = fmt.Errorf("%w; %s", err, nameTheStore)
	}
	return b, err
}

const nameTheStore = "name the store with --data or --redis-url"

func (s *storeFlags) config(stdio streams) backend.Config {
	return backend.Config{DataDir: s.dataDir, RedisURL: s.redisURL, Log: slog.New(slog.NewTextHandler(stdio.err, nil))}
}
