//go:build unix

package uciengine

import (
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/dev/fakeengine"
	"github.com/chessroom/chessroom/internal/searchpool"
)

// asServer names a program, with which the test's binary then does nothing but search.
const asServer = "UCIENGINE_TEST_SERVER"

func TestMain(m *testing.M) {
	fakeengine.RunIfAsked()
	if path := os.Getenv(asServer); path != "" {
		e, err := Start(context.Background(), Config{Path: path, Log: slog.Default(), Patience: time.Hour})
		if err == nil {
			_, err = e.Search(context.Background(), chess.NewGame(chess.Start()), brief)
		}
		log.Fatal("the search has ended: ", err)
	}
	os.Exit(m.Run())
}

// start gives the program all the time that a slow machine needs. A test that makes it hang cuts that.
func start(t *testing.T) (*Engine, *fakeengine.Program) {
	t.Helper()
	program := fakeengine.Install(t)
	e, err := Start(t.Context(), Config{Path: program.Path, Log: slog.New(slog.DiscardHandler), Patience: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	return e, program
}

func gameAt(t *testing.T, variant chess.Variant, fen, moves string) *chess.Game {
	t.Helper()
	p, err := chess.ParseFEN(fen, variant)
	if err != nil {
		t.Fatal(err)
	}
	game := chess.NewGame(p)
	for text := range strings.FieldsSeq(moves) {
		m, err := pgn.ParseMove(game.Position(), text)
		if err != nil {
			t.Fatal(err)
		}
		game.Play(m)
	}
	return game
}

var brief = ai.Options{Nodes: 2000}

func expectMate(t *testing.T, e *Engine) {
	t.Helper()
	game := gameAt(t, chess.Standard, chess.StartFEN, "f3 e5 g4")
	found, err := e.Search(t.Context(), game, brief)
	if err != nil || game.Position().UCI(found.Move) != "d8h4" || found.Lines[0].Score.Mate != 1 {
		t.Fatalf("got %+v and %v, want the mate", found, err)
	}
}

// awaitDeath also accepts a process that has ended, and whose new parent has yet to collect it.
func awaitDeath(t *testing.T, pid int) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); syscall.Kill(pid, 0) == nil; time.Sleep(time.Millisecond) {
		if status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)); strings.Contains(string(status), ") Z") {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("process %d is still running", pid)
		}
	}
}

func TestAProgramThatMisbehavesIsKilledAndStartedAgain(t *testing.T) {
	t.Parallel()
	for behaviour, want := range map[string]error{
		fakeengine.Hang:   errSilent,
		fakeengine.Babble: errSilent,
		fakeengine.Crash:  errExited,
		fakeengine.Cheat:  chess.ErrIllegalMove,
		"bestmove":        chess.ErrIllegalMove,
		"bestmove e2e4":   errNoScore,

		"info score cp 1\nbestmove (none)":                 chess.ErrIllegalMove,
		"info score cp 1\nbestmove 0000":                   chess.ErrIllegalMove,
		"info depth 1 score cp 1 pv e2e5\nbestmove e2e4":   chess.ErrIllegalMove,
		"info string " + strings.Repeat("too long ", 9999): errExited,
	} {
		t.Run(fmt.Sprintf("%.40s", behaviour), func(t *testing.T) {
			t.Parallel()
			e, program := start(t)
			if errors.Is(want, errSilent) {
				e.idle[0].patience = 100 * time.Millisecond
			}
			program.OnGo(behaviour)
			if _, err := e.Search(t.Context(), chess.NewGame(chess.Start()), brief); !errors.Is(err, ErrFailed) || !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
			awaitDeath(t, program.Started()[0])
			program.OnGo(fakeengine.Behave)
			expectMate(t, e)
			expectMate(t, e)
			if started := program.Started(); len(started) != 2 {
				t.Errorf("the processes were %v, want two", started)
			}
		})
	}
}

func TestUntidyAnswersAreRead(t *testing.T) {
	t.Parallel()
	e, program := start(t)
	for answer, want := range map[string]string{
		"hello\r\n\r\ninfo  pv e2e4 e7e5 score cp 7 depth 3\r\nbestmove e2e4 ponder e7e5\r":    "[{{7 0} [e2e4 e7e5]}]",
		"info depth 3 score cp 7 pv e2e4 e7e5 e4e5 d7d6\nbestmove e2e4":                        "[{{7 0} [e2e4 e7e5]}]",
		"info score cp 7 pv e2e4\ninfo score cp 90 lowerbound pv e2e4 c7c5\nbestmove e2e4":     "[{{7 0} [e2e4]}]",
		"info score cp 7 pv e2e4\ninfo score cp 90 lowerbound pv d2d4 d7d5\nbestmove d2d4":     "[{{90 0} [d2d4 d7d5]}]",
		"info score cp 7\ninfo string score cp 9 pv a1a8\nbestmove g1f3\nbestmove a1a8":        "[{{7 0} [g1f3]}]",
		"info score mate -99999999999 pv e2e4\ninfo score cp 999999999 pv e2e4\nbestmove e2e4": "[{{30000 0} [e2e4]}]",
	} {
		program.OnGo(answer)
		found, err := e.Search(t.Context(), chess.NewGame(chess.Start()), brief)
		if got := fmt.Sprint(found.Lines); err != nil || got != want {
			t.Errorf("%q gave %s and %v, want %s", answer, got, err, want)
		}
	}
}

func TestTheProgramIsToldThePosition(t *testing.T) {
	t.Parallel()
	e, program := start(t)
	for _, c := range []struct {
		variant          chess.Variant
		fen, moves, want string
	}{
		{chess.Standard, chess.StartFEN, "e4 Nf6 Nf3", "value false\n.*RNBQKBNR b KQkq - 0 1 moves g8f6 g1f3\n"},
		{chess.Standard, chess.StartFEN, "Nf3 -- Ng1", "RNBQKB1R w KQkq - .* moves f3g1\n"},
		{chess.Chess960, "1k6/8/8/8/8/8/8/5KR1 w K - 0 1", "O-O", "value true\n.*5KR1 w K - 0 1 moves f1g1\n"},
	} {
		before := len(program.Heard())
		if _, err := e.Search(t.Context(), gameAt(t, c.variant, c.fen, c.moves), brief); err != nil {
			t.Fatal(err)
		}
		if heard := program.Heard()[before:]; !regexp.MustCompile("(?s)" + c.want).MatchString(heard) {
			t.Errorf("after %s it heard:\n%s", c.moves, heard)
		}
	}

	e.chess960 = false
	if _, err := e.Search(t.Context(), chess.NewGame(chess.Start960(0)), brief); !errors.Is(err, ErrFailed) || len(program.Started()) != 1 {
		t.Errorf("a program without Chess960 gave %v", err)
	}
}

func TestASearchThatIsCalledOffCostsNoProcess(t *testing.T) {
	t.Parallel()
	e, program := start(t)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := e.Analyse(ctx, chess.NewGame(chess.Start()), ai.Options{MultiPV: 3, MoveTime: time.Hour, Progress: func(r ai.Result) {
		if len(r.Lines) != 3 {
			t.Errorf("depth %d has %d lines", r.Depth, len(r.Lines))
		}
		if r.Depth == 3 {
			stop()
		}
	}})
	if expectMate(t, e); !errors.Is(err, context.Canceled) || len(program.Started()) != 1 {
		t.Errorf("got %v, and the processes %v", err, program.Started())
	}
}

func TestProcessesAreBoundedAndEndWithTheEngine(t *testing.T) {
	t.Parallel()
	e, program := start(t)
	program.OnGo(fakeengine.Hang)
	var searches sync.WaitGroup
	for range 3 * maxProcesses {
		searches.Go(func() {
			if _, err := e.Search(t.Context(), chess.NewGame(chess.Start()), ai.Options{}); !errors.Is(err, searchpool.ErrClosed) {
				t.Errorf("a search ended with %v", err)
			}
		})
	}
	for strings.Count(program.Heard(), "\ngo ") < cap(e.places) {
		time.Sleep(time.Millisecond)
	}
	e.Close()
	searches.Wait()
	if started := program.Started(); len(started) != cap(e.places) {
		t.Errorf("%d processes were started, want %d", len(started), cap(e.places))
	}
	for _, pid := range program.Started() {
		awaitDeath(t, pid)
	}
}

func TestAProgramThatExitsIsQuoted(t *testing.T) {
	t.Parallel()
	program := fakeengine.Install(t)
	program.Rewrite(`printf '%9999s\n' "no network file" >&2; exit 3`)
	_, err := Start(t.Context(), Config{Path: program.Path, Patience: time.Minute})
	if want := `(exit status 3, after "no network file")`; !errors.Is(err, errExited) || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestWhatIsNoEngineIsRefusedAtTheStart(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for path, want := range map[string]string{
		filepath.Join(folder, "missing"): "no such file",
		folder:                           "is a directory",
		"true":                           "does not speak UCI",
		"cat":                            "does not speak UCI",
	} {
		_, err := Start(t.Context(), Config{Path: path, Patience: 20 * time.Millisecond})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s gave %v, want %q", path, err, want)
		}
	}
}
