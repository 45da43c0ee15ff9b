package searchpool

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
)

// The tests of scheduling run on synctest's clock, with work that only takes time.

func onPool(t *testing.T, cfg Config, test func(*testing.T, *Pool)) {
	synctest.Test(t, func(t *testing.T) {
		p := New(cfg)
		defer p.Close()
		test(t, p)
	})
}

func think(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// ended is how a call ended, and how long after it began.
type ended struct {
	err  error
	took time.Duration
}

// begin returns once the call has blocked.
func begin(call func() error) <-chan ended {
	outcome, start := make(chan ended, 1), time.Now()
	go func() { outcome <- ended{call(), time.Since(start)} }()
	synctest.Wait()
	return outcome
}

// analysis needs d without interruption, and may have 20 s in all.
func analysis(ctx context.Context, p *Pool, d time.Duration) <-chan ended {
	return begin(func() error {
		return p.Run(ctx, 20*time.Second, func(ctx context.Context) error { return think(ctx, d) })
	})
}

func game(ctx context.Context, p *Pool, floor, d time.Duration) <-chan ended {
	return begin(func() error {
		return p.turn(ctx, &job{game: true, floor: floor}, func(ctx context.Context, _ *worker) error {
			_ = think(ctx, d) // A search that is cut short still has a move.
			return nil
		})
	})
}

func expect(t *testing.T, what string, outcome <-chan ended, took time.Duration, err error) {
	t.Helper()
	if got := <-outcome; got.took != took || !errors.Is(got.err, err) {
		t.Errorf("%s ended after %v with %v, want %v and %v", what, got.took, got.err, took, err)
	}
}

func TestOneCoreIsLeftFree(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for cores, want := range map[int]int{1: 1, 2: 1, 8: 7} {
		runtime.GOMAXPROCS(cores)
		if got := len(New(Config{}).idle); got != want {
			t.Errorf("%d cores gave %d workers, want %d", cores, got, want)
		}
	}
}

func TestGamesComeBeforeAnalysesThatHaveWaitedLonger(t *testing.T) {
	onPool(t, Config{Workers: 1}, func(t *testing.T, p *Pool) {
		first := game(t.Context(), p, 0, time.Second)
		short := analysis(t.Context(), p, time.Millisecond)
		second := game(t.Context(), p, 0, time.Second)
		if got, want := p.Stats(), (Stats{QueuedGames: 1, QueuedAnalyses: 1, Running: 1}); got != want {
			t.Errorf("stats are %+v, want %+v", got, want)
		}
		expect(t, "the first game", first, time.Second, nil)
		expect(t, "the second game", second, 2*time.Second, nil)
		expect(t, "the analysis", short, 2*time.Second+time.Millisecond, nil)
	})
}

func TestAGameInterruptsOneAnalysisWhichKeepsItsTime(t *testing.T) {
	onPool(t, Config{Workers: 2}, func(t *testing.T, p *Pool) {
		older := analysis(t.Context(), p, time.Hour)
		time.Sleep(time.Second)
		newer := analysis(t.Context(), p, 3*time.Second)
		time.Sleep(time.Second)
		expect(t, "the game", game(t.Context(), p, 0, time.Second), time.Second, nil)
		expect(t, "the newer analysis", newer, 3*time.Second, nil)
		expect(t, "the older analysis", older, 21*time.Second, nil)
	})
}

func TestAShortAnalysisOvertakesLongOnesWhichShareTheRest(t *testing.T) {
	onPool(t, Config{Workers: 1}, func(t *testing.T, p *Pool) {
		long := []<-chan ended{analysis(t.Context(), p, time.Hour), analysis(t.Context(), p, time.Hour)}
		time.Sleep(10 * time.Second)
		expect(t, "the short analysis", analysis(t.Context(), p, time.Millisecond), time.Millisecond, nil)
		for _, outcome := range long {
			if got := <-outcome; got.err != nil || got.took < 25*time.Second {
				t.Errorf("a long analysis ended after %v with %v: it did not share", got.took, got.err)
			}
		}
	})
}

func TestAHundredGamesAreAllAnsweredWithinARound(t *testing.T) {
	onPool(t, Config{Workers: 1, MaxAnalyses: 1}, func(t *testing.T, p *Pool) {
		expect(t, "a lone game", game(t.Context(), p, topLevelFloor, MaxThink), MaxThink, nil)

		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		defer stop()
		var players sync.WaitGroup
		for range 100 {
			players.Go(func() {
				for {
					start := time.Now()
					err := p.turn(ctx, &job{game: true, floor: topLevelFloor}, func(ctx context.Context, _ *worker) error {
						_ = think(ctx, MaxThink)
						return nil
					})
					if ctx.Err() != nil {
						return
					}
					if took := time.Since(start); err != nil || took > round*11/10 {
						t.Errorf("a reply took %v, with the error %v", took, err)
						return
					}
				}
			})
		}
		players.Wait()
	})
}

func TestLoadNeverCutsALevelThatIsBoundedByNodes(t *testing.T) {
	onPool(t, Config{Workers: 1}, func(t *testing.T, p *Pool) {
		bounded := game(t.Context(), p, 0, 3*time.Second)
		setDepth := game(t.Context(), p, setDepthFloor, MaxThink)
		for range 50 {
			game(t.Context(), p, topLevelFloor, MaxThink)
		}
		expect(t, "the bounded level", bounded, 3*time.Second, nil)
		expect(t, "the set depth", setDepth, 3*time.Second+setDepthFloor, nil)
	})
}

func TestAFullOrStuckQueueRefusesAnalysesOnly(t *testing.T) {
	onPool(t, Config{Workers: 1, MaxAnalyses: 1}, func(t *testing.T, p *Pool) {
		game(t.Context(), p, 0, time.Minute)
		queued := analysis(t.Context(), p, time.Second)
		expect(t, "one too many", analysis(t.Context(), p, time.Second), 0, ErrBusy)
		next := game(t.Context(), p, 0, time.Second)
		expect(t, "the queued analysis", queued, 30*time.Second, ErrBusy)
		expect(t, "the next game", next, time.Minute+time.Second, nil)
	})
}

func TestASearchStopsWhenItsCallerHasGone(t *testing.T) {
	onPool(t, Config{Workers: 1}, func(t *testing.T, p *Pool) {
		ctx, leave := context.WithCancel(t.Context())
		calls := []<-chan ended{game(ctx, p, 0, time.Hour), game(ctx, p, 0, time.Hour), analysis(ctx, p, time.Hour)}
		leave()
		for _, outcome := range calls {
			expect(t, "a search", outcome, 0, context.Canceled)
		}
		if got := p.Stats(); got != (Stats{}) || len(p.idle) != 1 {
			t.Errorf("the pool is left with %+v and %d idle workers", got, len(p.idle))
		}
	})
}

func TestCloseEndsEverything(t *testing.T) {
	onPool(t, Config{Workers: 1}, func(t *testing.T, p *Pool) {
		calls := []<-chan ended{analysis(t.Context(), p, time.Hour), game(t.Context(), p, 0, time.Hour), analysis(t.Context(), p, time.Hour)}
		p.Close()
		for _, outcome := range append(calls, game(t.Context(), p, 0, time.Hour)) {
			expect(t, "a search", outcome, 0, ErrClosed)
		}
	})
}

func TestAPanicIsAnErrorAndCostsNoWorker(t *testing.T) {
	p := New(Config{Workers: 1})
	defer p.Close()
	if _, err := p.Play(t.Context(), nil, ai.Options{Level: 1}); err == nil || !strings.Contains(err.Error(), "nil pointer") {
		t.Errorf("got %v, want the panic", err)
	}
	if r, err := p.Play(t.Context(), chess.NewGame(chess.Start()), ai.Options{Depth: 2}); err != nil || r.Depth != 2 {
		t.Errorf("the next search gave %+v and %v", r, err)
	}
}

func TestTheWaitIsNotCountedAsThinking(t *testing.T) {
	onPool(t, Config{Workers: 1}, func(t *testing.T, p *Pool) {
		game(t.Context(), p, 0, time.Minute)
		start := time.Now()
		r, err := p.Play(t.Context(), chess.NewGame(chess.Start()), ai.Options{Level: 4})
		if err != nil || r.Move == chess.NoMove || r.Elapsed != 0 || time.Since(start) != time.Minute {
			t.Errorf("got %+v and %v after %v", r, err, time.Since(start))
		}
	})
}

func TestAnInterruptedSearchGoesOnDeepening(t *testing.T) {
	p := New(Config{Workers: 1})
	defer p.Close()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	depths, finished := make(chan int, 200), make(chan error, 1)
	go func() {
		opts := ai.Options{MoveTime: time.Hour, Progress: func(r ai.Result) { depths <- r.Depth }}
		_, err := p.Analyse(ctx, chess.NewGame(chess.Start()), opts)
		finished <- err
	}()

	heard := []int{<-depths}
	if r, err := p.Play(t.Context(), chess.NewGame(chess.Start()), ai.Options{Level: 5}); err != nil || r.Depth != 4 {
		t.Fatalf("the game's search gave %+v and %v", r, err)
	}
	for range len(depths) + 1 {
		heard = append(heard, <-depths)
	}
	stop()
	if err := <-finished; !errors.Is(err, context.Canceled) {
		t.Errorf("the analysis ended with %v", err)
	}
	if !slices.IsSorted(heard) || heard[len(heard)-1] != len(heard) {
		t.Errorf("heard of the depths %v, want each once", heard)
	}
}

func TestASearchOutOfTimeGivesTheDepthItReached(t *testing.T) {
	p := New(Config{Workers: 1})
	defer p.Close()
	for _, search := range []func(context.Context, *chess.Game, ai.Options) (ai.Result, error){p.Play, p.Analyse} {
		r, err := search(t.Context(), chess.NewGame(chess.Start()), ai.Options{Depth: ai.MaxDepth, MoveTime: 20 * time.Millisecond})
		if err != nil || r.Move == chess.NoMove || r.Depth < 1 || r.Depth >= ai.MaxDepth {
			t.Errorf("got %+v and %v", r, err)
		}
	}
}
