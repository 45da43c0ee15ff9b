package main

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chessroom/chessroom/ai/internal/sample"
	"github.com/chessroom/chessroom/ai/uci"
	"github.com/chessroom/chessroom/chess"
)

const asTeacher = "LABEL_TEST_TEACHER"

// TestMain lets the test binary serve as the teacher, with Chessroom's own engine.
func TestMain(m *testing.M) {
	if os.Getenv(asTeacher) == "" {
		os.Exit(m.Run())
	}
	_ = uci.Serve(context.Background(), os.Stdin, os.Stdout)
}

func label(t *testing.T, program, dir string, seed uint64) []byte {
	t.Helper()
	t.Setenv(asTeacher, "1")
	if err := makeFile(t.Context(), program, dir, seed, 200); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(fileName(dir, seed))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestASeedGivesOneFileWhichIsMadeOnce(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "yet to be made")
	first := label(t, os.Args[0], dir, 1)
	if len(first) != 200*sample.Size || !bytes.Equal(first, label(t, os.Args[0], t.TempDir(), 1)) || bytes.Equal(first, label(t, os.Args[0], dir, 2)) {
		t.Error("the files do not follow their seeds")
	}
	missing := filepath.Join(dir, "no-teacher")
	if label(t, missing, dir, 1); makeFile(t.Context(), missing, dir, 3, 200) == nil {
		t.Error("a file was made without a teacher")
	}
}

func TestOnlyQuietEndsOfLinesAreKeptWithTheirOwnSidesScore(t *testing.T) {
	p, err := chess.ParseFEN("4k3/8/2p5/3p4/4P3/2N5/8/R3K3 w", chess.Chess960)
	if err != nil {
		t.Fatal(err)
	}
	var lines []line
	for _, text := range []string{
		"10 nodes 9 pv e4e5", "20 pv a1a7 d5e4 c3e4 e8d8",
		"30 pv a1a8", "40 pv c3d5", "9000 pv e4e5", // A check, a hanging knight, a known win.
	} {
		l, err := parseLine(&p, text)
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, l)
	}
	var scores []int
	for record := range slices.Chunk(appendSamples(nil, chess.White, lines), sample.Size) {
		scores = append(scores, (*sample.Sample)(record).Score())
	}
	if !slices.Equal(scores, []int{-10, 20}) {
		t.Errorf("got %v", scores)
	}
}
