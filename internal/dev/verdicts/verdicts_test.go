package verdicts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/fakeengine"
	"github.com/chessroom/chessroom/internal/dev/uciclient"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/review"
)

func TestMain(m *testing.M) {
	fakeengine.RunIfAsked()
	os.Exit(m.Run())
}

func TestEachKindOfFaultIsCountedAndEachPositionSearchedOnce(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	folder, program := t.TempDir(), fakeengine.Install(t)
	file := filepath.Join(folder, "games.pgn")
	must(os.WriteFile(file, []byte("1. d4 *\n\n[FEN \"3qk3/8/8/8/8/8/8/3QK3 w - - 0 1\"]\n\n1. Qd7+ Qxd7 *\n"), 0o600))
	games, err := ReadGames(file + ":2")
	must(err)
	// White's blunder has no mark. Black's capture has one, and is told to leave the queen alone.
	wrong := &review.Review{Moves: []review.Move{{}, {Mark: review.Mistake, Better: &analysis.Line{Moves: []analysis.Move{{UCI: "e8f8"}}}}}}

	// The program's path has a space in it, at which a command would be split.
	link := filepath.Join(folder, "engine")
	must(os.Symlink(program.Path, link))
	engine, err := uciclient.Start(t.Context(), link, nil)
	must(err)
	defer engine.Close()
	for range 2 {
		judge, err := NewJudge(engine, filepath.Join(folder, "answers"))
		must(err)
		var (
			tally  Tally
			faults strings.Builder
		)
		must(Check{Judge: judge, Nodes: 5000, Faults: &faults}.Add(&tally, games[0], wrong))
		must(judge.Close())
		if want := (Tally{Marks: 1, FalseMarks: 1, WorseAdvice: 1, Serious: 1, Missed: 1}); tally != want {
			t.Errorf("got\n%v\n%s", tally, &faults)
		}
		if searches := strings.Count(program.Heard(), "\ngo "); searches != 4 {
			t.Errorf("there have been %d searches of 4 positions", searches)
		}
	}
}
