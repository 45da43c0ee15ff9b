// Command label makes the network's training data: quiet positions with Stockfish's scores.
//
//	go run ./ai/internal/cmd/label -dir DATA -files 100
//
// A file's number is its seed, and a file that exists is skipped. So a run that was stopped goes on
// where it was, and runs with different values of -first can share the work.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/chessroom/chessroom/ai/internal/sample"
)

func main() {
	log.SetFlags(log.Ltime)
	program := flag.String("teacher", "/usr/games/stockfish", "the UCI `program` that plays and scores")
	dir := flag.String("dir", ".", "the `directory` of the data")
	first := flag.Uint64("first", 1, "the `number` of the first file")
	files := flag.Uint64("files", 1, "how many files to make")
	samples := flag.Int("samples", 500_000, "positions in each file")
	flag.Parse()

	for seed := *first; seed < *first+*files; seed++ {
		if err := makeFile(context.Background(), *program, *dir, seed, *samples); err != nil {
			log.Fatal(err)
		}
	}
}

func fileName(dir string, seed uint64) string {
	return filepath.Join(dir, fmt.Sprintf("%05d%s", seed, sample.Extension))
}

func makeFile(ctx context.Context, program, dir string, seed uint64, samples int) error {
	name := fileName(dir, seed)
	if _, err := os.Stat(name); err == nil {
		return nil
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	t, err := startTeacher(ctx, program) // Afresh, so that no file depends on the one before.
	if err != nil {
		return err
	}
	defer t.close()
	data, err := playGames(t, seed, samples)
	if err != nil {
		return err
	}
	if err := os.WriteFile(name+".part", data, 0o644); err != nil {
		return err
	}
	log.Print(name)
	return os.Rename(name+".part", name)
}
