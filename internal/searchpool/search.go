package searchpool

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
)

const (
	// MaxThink is the longest that level 8, or a search to a set depth, thinks about one move.
	MaxThink = 5 * time.Second

	// What load may cut MaxThink to. A set depth keeps enough for its promise to see short mates.
	topLevelFloor = 20 * time.Millisecond
	setDepthFloor = 500 * time.Millisecond
)

// Play finds the computer's move in a game. It is never refused, and comes before all analysis.
// The result's Elapsed leaves out the wait for a worker. Level 8 and a set depth think for less than
// MaxThink while other games wait; the lower levels are bounded by depth or nodes, and never cut.
func (p *Pool) Play(ctx context.Context, game *chess.Game, opts ai.Options) (ai.Result, error) {
	j := &job{game: true}
	switch {
	case opts.Depth > 0:
		j.floor = setDepthFloor
	case opts.Level == 0 || opts.Level == ai.MaxLevel:
		j.floor = topLevelFloor
	}
	if j.floor > 0 {
		opts.MoveTime = min(cmp.Or(opts.MoveTime, MaxThink), MaxThink)
	}
	var result ai.Result
	err := p.turn(ctx, j, func(ctx context.Context, w *worker) (err error) {
		result, err = w.engine().Search(ctx, game, opts)
		return err
	})
	return result, err
}

// Analyse searches when no game needs the worker, for at most opts.MoveTime (MaxThink if zero) over
// all its turns. It returns ErrBusy if the queue is full, or does not move. Progress hears of each
// depth once, however often the search is interrupted, and must not block.
func (p *Pool) Analyse(ctx context.Context, game *chess.Game, opts ai.Options) (ai.Result, error) {
	return p.analyse(ctx, func(w *worker) Search { return w.engine().Search }, game, opts)
}

// Search is the form of [ai.Engine.Search].
type Search func(context.Context, *chess.Game, ai.Options) (ai.Result, error)

// AnalyseWith is Analyse by another engine than the pool's own.
func (p *Pool) AnalyseWith(ctx context.Context, search Search, game *chess.Game, opts ai.Options) (ai.Result, error) {
	return p.analyse(ctx, func(*worker) Search { return search }, game, opts)
}

func (p *Pool) analyse(ctx context.Context, searchOn func(*worker) Search, game *chess.Game, opts ai.Options) (ai.Result, error) {
	var deepest, earlier ai.Result // earlier holds the cost of the turns that have ended
	progress, reported := opts.Progress, 0
	if progress != nil {
		opts.Progress = func(r ai.Result) {
			if r.Depth > reported {
				reported = r.Depth
				r.Nodes, r.Elapsed = r.Nodes+earlier.Nodes, r.Elapsed+earlier.Elapsed
				progress(r)
			}
		}
	}
	err := p.inTurns(ctx, cmp.Or(opts.MoveTime, MaxThink), func(ctx context.Context, w *worker, left time.Duration) error {
		opts.MoveTime = left
		r, err := searchOn(w)(ctx, game, opts)
		if err != nil {
			return err
		}
		if r.Depth >= deepest.Depth {
			deepest = r
		}
		earlier.Nodes, earlier.Elapsed = earlier.Nodes+r.Nodes, earlier.Elapsed+r.Elapsed
		return ctx.Err()
	})
	deepest.Nodes, deepest.Elapsed = earlier.Nodes, earlier.Elapsed
	return deepest, err
}

// Run gives other heavy work the same treatment as an analysis. Work must soon return its context's
// error once that ends, and is then called again until it has had limit in all. Running out of that
// time is no error: what work has achieved by then is for it to record.
func (p *Pool) Run(ctx context.Context, limit time.Duration, work func(context.Context) error) error {
	return p.inTurns(ctx, limit, func(ctx context.Context, _ *worker, left time.Duration) error {
		ctx, cancel := context.WithTimeout(ctx, left)
		defer cancel()
		return work(ctx)
	})
}

// inTurns calls work until it returns without having been interrupted, or has been served for limit.
func (p *Pool) inTurns(ctx context.Context, limit time.Duration, work func(context.Context, *worker, time.Duration) error) error {
	for j := new(job); j.served < limit; {
		left, interrupted := limit-j.served, false
		err := p.turn(ctx, j, func(ctx context.Context, w *worker) error {
			err := work(ctx, w, left)
			if interrupted = errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded); interrupted {
				return nil
			}
			return err
		})
		if err != nil || !interrupted {
			return err
		}
	}
	return nil
}
