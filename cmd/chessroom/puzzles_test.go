package main

import (
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/learn/puzzle"
)

func TestPuzzlesPrintsTheBuiltInSet(t *testing.T) {
	var out, complaints strings.Builder
	status := run(t.Context(), []string{"puzzles"}, streams{out: &out, err: &complaints})
	header, rows, _ := strings.Cut(out.String(), "\n")
	if status != 0 || header != "PuzzleId,FEN,Moves,Rating,Themes" || strings.Count(rows, "\n") != len(puzzle.BuiltIn()) {
		t.Errorf("status %d, header %q, %d rows: %s", status, header, strings.Count(rows, "\n"), &complaints)
	}
}
