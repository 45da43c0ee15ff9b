package pairing_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/trf"
	"github.com/chessroom/chessroom/internal/dev/shareddata"
)

func readTRF(t testing.TB, path string) *trf.File {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	file, err := trf.Read(bytes.NewReader(text))
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return file
}

func wasPaired(b history.Board) bool { return b.Black != history.Nobody || b.Result == history.Bye }

// before returns the file as it stood when a round, counted from 1, was to be paired.
func before(file *trf.File, round int) *trf.File {
	earlier := *file
	earlier.Rounds = append(slices.Clone(file.Rounds[:round-1]), slices.DeleteFunc(slices.Clone(file.Rounds[round-1]), wasPaired))
	return &earlier
}

func pairNext(t testing.TB, file *trf.File) ([]pairing.Board, error) {
	t.Helper()
	past, request, err := file.NextSwiss()
	if err != nil {
		t.Fatal(err)
	}
	return pairing.Swiss(t.Context(), past, request)
}

// spell writes boards by start numbers, as in "1-3 4-2 5-0".
func spell(round history.Round) string {
	var boards []string
	for _, b := range round {
		boards = append(boards, fmt.Sprintf("%d-%d", b.White+1, b.Black+1))
	}
	return strings.Join(boards, " ")
}

func TestSwissAgreesWithTheReferenceTournaments(t *testing.T) {
	files := map[string]*trf.File{}
	for _, row := range shareddata.Rows(t, "tournaments/boards.tsv") {
		name, want := row[0], row[2]
		if files[name] == nil {
			files[name] = readTRF(t, shareddata.Path(t, filepath.Join("tournaments", name)))
		}
		round, _ := strconv.Atoi(row[1])
		boards, err := pairNext(t, before(files[name], round))
		if got := spell(pairing.Round(boards)); got != want {
			t.Errorf("%s, round %d (error: %v):\n got %s\nwant %s", name, round, err, got, want)
		}
	}
	if len(files) < 150 {
		t.Errorf("only %d tournaments were compared", len(files))
	}
}

func TestSwissAgreesWithTheLargeReferenceTournaments(t *testing.T) {
	names := []string{"large-p200-r9.trf"}
	if os.Getenv("CHESSROOM_SLOW") == "1" {
		names = append(names, "large-p500-r9.trf")
	}
	for _, name := range names {
		replay(t, name, readTRF(t, shareddata.Path(t, filepath.Join("tournaments", "large", name))))
	}
}

// replay pairs each round of a file again. TRF has no board order, so that is not compared.
func replay(t *testing.T, name string, file *trf.File) {
	t.Helper()
	for i, round := range file.Rounds {
		boards, err := pairNext(t, before(file, i+1))
		got := pairing.Round(boards)
		slices.SortFunc(got, func(a, b history.Board) int { return a.White - b.White })
		if want := slices.DeleteFunc(slices.Clone(round), func(b history.Board) bool { return !wasPaired(b) }); spell(got) != spell(want) {
			t.Errorf("%s, round %d (error: %v):\n got %s\nwant %s", name, i+1, err, spell(got), spell(want))
		}
	}
}
