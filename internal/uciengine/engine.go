// Package uciengine searches with a UCI program that the host has chosen, such as Stockfish. Nothing
// that the program says is trusted, and one that misbehaves is killed and started again.
package uciengine

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/searchpool"
)

// ErrFailed says that the program gave no usable answer, and that another engine must stand in.
var ErrFailed = errors.New("the outside engine failed")

const (
	maxProcesses = 8
	// patience is how long a program may take to obey a command, and startsWithin times that to start.
	patience     = 2 * time.Second
	startsWithin = 5
)

// Config names a program.
type Config struct {
	Path     string
	Log      *slog.Logger
	Patience time.Duration // zero for the usual
}

// Engine runs a bounded number of copies of a program. It is safe for concurrent use.
type Engine struct {
	cfg      Config
	name     string
	chess960 bool
	// turns is apart from the built-in engine's pool, so that no game waits for a program that hangs.
	turns  *searchpool.Pool
	places chan struct{} // has a value for each process that is in use

	mu       sync.Mutex
	closed   bool
	idle     []*process // a stack, so that a review mostly meets the table that it has filled
	launched map[*process]struct{}
}

// Start runs the program, and fails unless it speaks UCI. Further copies start when they are needed.
func Start(ctx context.Context, cfg Config) (_ *Engine, err error) {
	path := cfg.Path
	defer func() {
		if err != nil {
			err = fmt.Errorf("the engine %q cannot be used: %w", path, err)
		}
	}()
	if cfg.Path, err = exec.LookPath(path); err != nil {
		return nil, errors.Unwrap(err) // Its own text would name the path again.
	}
	if cfg.Patience == 0 {
		cfg.Patience = patience
	}
	processes := min(runtime.GOMAXPROCS(0)+1, maxProcesses)
	e := &Engine{
		cfg: cfg, places: make(chan struct{}, processes), launched: map[*process]struct{}{},
		turns: searchpool.New(searchpool.Config{Workers: processes / 2}),
	}
	defer context.AfterFunc(ctx, e.Close)()
	first, err := e.launch()
	if err != nil {
		return nil, err
	}
	e.name, e.chess960, e.idle = first.name, first.offers(optionChess960), []*process{first}
	return e, nil
}

// Name is the program's "id name".
func (e *Engine) Name() string { return e.name }

// Plays reports whether the program knows a variant's rules.
func (e *Engine) Plays(v chess.Variant) bool { return v == chess.Standard || e.chess960 }

// Analyse is Search in turns with other analyses, as [searchpool.Pool.Analyse] gives them.
func (e *Engine) Analyse(ctx context.Context, game *chess.Game, opts ai.Options) (ai.Result, error) {
	return e.turns.AnalyseWith(ctx, e.Search, game, opts)
}

// Search is like [ai.Engine.Search], for the options Nodes, MoveTime, MultiPV, Moves and Progress.
// A program may ignore Moves and MultiPV. Every line that is returned is legal.
func (e *Engine) Search(ctx context.Context, game *chess.Game, opts ai.Options) (ai.Result, error) {
	if !e.Plays(game.Position().Variant()) {
		return ai.Result{}, fmt.Errorf("%w: it does not play %s", ErrFailed, game.Position().Variant())
	}
	select {
	case e.places <- struct{}{}:
		defer func() { <-e.places }()
	case <-ctx.Done():
		return ai.Result{}, ctx.Err()
	}
	p, err := e.take()
	if err != nil {
		return ai.Result{}, e.failure(err)
	}
	found, err := p.search(ctx, game, opts)
	if err != nil && !errors.Is(err, ctx.Err()) {
		return ai.Result{}, e.failure(e.discard(p, err))
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.idle = append(e.idle, p)
	return found, err
}

func (e *Engine) failure(cause error) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return searchpool.ErrClosed
	}
	e.cfg.Log.Warn("the outside engine failed, and will be started again", "engine", e.name, "error", cause)
	return fmt.Errorf("%w: %w", ErrFailed, cause)
}

func (e *Engine) take() (*process, error) {
	e.mu.Lock()
	if last := len(e.idle) - 1; last >= 0 {
		defer e.mu.Unlock()
		p := e.idle[last]
		e.idle = slices.Delete(e.idle, last, last+1)
		return p, nil
	}
	e.mu.Unlock()
	return e.launch()
}

func (e *Engine) launch() (*process, error) {
	p, err := e.register()
	if err != nil {
		return nil, err
	}
	if err := p.greet(); err != nil {
		return nil, e.discard(p, err)
	}
	return p, nil
}

// register starts a process under the lock, so that Close misses none.
func (e *Engine) register() (*process, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return nil, searchpool.ErrClosed
	}
	p, err := startProcess(e.cfg.Path, e.cfg.Patience)
	if err == nil {
		e.launched[p] = struct{}{}
	}
	return p, err
}

// discard kills a process for a fault, and returns that with whatever explains it.
func (e *Engine) discard(p *process, fault error) error {
	p.kill()
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.launched, p)
	if errors.Is(fault, errExited) {
		return fmt.Errorf("%w (%s)", fault, p.fate)
	}
	return fault
}

// Close kills every process. Searches end with [searchpool.ErrClosed].
func (e *Engine) Close() {
	e.mu.Lock()
	e.closed = true
	for p := range e.launched {
		p.kill()
	}
	e.mu.Unlock()
	e.turns.Close()
}
