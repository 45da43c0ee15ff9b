package review

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/searchpool"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/uciengine"
	"github.com/chessroom/chessroom/internal/words"
)

// ErrNotFound says that a game has not been reviewed.
var ErrNotFound = words.Error("review.notFound", "this game has not been reviewed")

// Library reviews games in the order of asking, and keeps the reviews of those that were played here.
// It is safe for concurrent use.
type Library struct {
	pool    *searchpool.Pool
	outside *uciengine.Engine
	games   store.Games
	queue   *queue
}

// Asker is someone who waits for a review.
type Asker struct {
	ID string // the same for all of one person's requests
	// Progress is called on the asker's goroutine: at once, and then as things change.
	Progress func(Progress)
}

// NewLibrary returns a library that works beside pool, and keeps each review with its game. It asks
// outside before the built-in engine, unless that is nil.
func NewLibrary(pool *searchpool.Pool, outside *uciengine.Engine, games store.Games) *Library {
	return &Library{pool: pool, outside: outside, games: games, queue: newQueue(pool)}
}

// Close ends every review with [searchpool.ErrClosed], and waits for them.
func (l *Library) Close() { l.queue.close() }

// Stats returns the current load.
func (l *Library) Stats() Stats { return l.queue.stats() }

// Stored returns a game's review, whichever engine made it, or ErrNotFound.
func (l *Library) Stored(ctx context.Context, id string) (*Review, error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	data, err := l.games.Review(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, ErrNotFound
	}
	if err != nil {
		return nil, err
	}
	r := new(Review)
	return r, json.Unmarshal(data, r)
}

// Current is Stored for a review by the engine that would make it now.
func (l *Library) Current(ctx context.Context, id string) (*Review, error) {
	r, err := l.Stored(ctx, id)
	if err != nil {
		return nil, err
	}
	engine := ai.Version
	if l.outside != nil && l.outside.Plays(r.Variant) {
		engine = l.outside.Name()
	}
	if r.Engine != engine {
		return nil, ErrNotFound
	}
	return r, nil
}

// Review makes and stores the review of an ended game, in its turn.
func (l *Library) Review(ctx context.Context, id string, game *chess.Game, asker Asker) (*Review, error) {
	return l.queue.await(ctx, asker, id, game, func(ctx context.Context, t turn) (*Review, error) {
		return analysis.Consult(l.outside, func(source analysis.Source) (*Review, error) {
			// Another node may have been quicker, or the built-in engine may have stood in before.
			switch r, err := l.Stored(ctx, id); {
			case err == nil && r.Engine == source.Engine:
				r.Source = source
				return r, nil
			case err != nil && !errors.Is(err, ErrNotFound):
				return nil, err
			}
			r, err := l.examine(ctx, t, source, game)
			if err != nil {
				return nil, err
			}
			return r, l.keep(ctx, id, r)
		})
	})
}

// ReviewUnstored reviews any game in its turn, and keeps nothing.
func (l *Library) ReviewUnstored(ctx context.Context, game *chess.Game, asker Asker) (*Review, error) {
	start := game.Start()
	key := fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, start.Variant(), start.FEN(), game.Keys())))
	return l.queue.await(ctx, asker, key, game, func(ctx context.Context, t turn) (*Review, error) {
		return analysis.Consult(l.outside, func(source analysis.Source) (*Review, error) { return l.examine(ctx, t, source, game) })
	})
}

func (l *Library) examine(ctx context.Context, t turn, source analysis.Source, game *chess.Game) (*Review, error) {
	r, err := Game(ctx, l.engineOf(source, t.pause), game, t.progress)
	if err == nil {
		r.Source = source
	}
	return r, err
}

func (l *Library) engineOf(source analysis.Source, pause func()) searchpool.Search {
	if !source.Outside {
		return builtIn(pause)
	}
	return func(ctx context.Context, game *chess.Game, opts ai.Options) (ai.Result, error) {
		pause()
		return l.outside.Search(ctx, game, opts)
	}
}

// Attempt judges a legal move in a game's current position. It takes its turn among the analyses.
func (l *Library) Attempt(ctx context.Context, game *chess.Game, m chess.Move) (Move, error) {
	return analysis.Consult(l.outside, func(source analysis.Source) (Move, error) {
		if source.Outside {
			return Attempt(ctx, l.outside.Analyse, game, m)
		}
		return Attempt(ctx, l.pool.Analyse, game, m)
	})
}

func (l *Library) keep(ctx context.Context, id string, r *Review) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	return l.games.PutReview(ctx, id, data)
}
