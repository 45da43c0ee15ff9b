package review

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/searchpool"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
)

// ErrNotFound says that a game has not been reviewed.
var ErrNotFound = words.Error("review.notFound", "this game has not been reviewed")

// Library reviews ended games once, and keeps the results. It is safe for concurrent use.
type Library struct {
	pool  *searchpool.Pool
	games store.Games

	mu   sync.Mutex
	jobs map[string]*job // by game id
}

// job is a review under way. Both players often ask at once, and then share it.
type job struct {
	cancel  context.CancelFunc
	waiting map[chan Progress]struct{} // guarded by the library's lock

	done   chan struct{} // closed once review or err is set
	review *Review
	err    error
}

// NewLibrary returns a library that searches in pool, and keeps each review with its game.
func NewLibrary(pool *searchpool.Pool, games store.Games) *Library {
	return &Library{pool: pool, games: games, jobs: map[string]*job{}}
}

// Stored returns a game's review, or ErrNotFound.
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

// Review returns the stored review of an ended game, after making it if there is none. It calls
// progress on the caller's goroutine. The work stops when all who wanted it have gone.
func (l *Library) Review(ctx context.Context, id string, game *chess.Game, progress func(Progress)) (*Review, error) {
	if r, err := l.Stored(ctx, id); !errors.Is(err, ErrNotFound) {
		return r, err
	}
	updates := make(chan Progress, 1)
	j := l.join(ctx, id, game, updates)
	defer l.leave(id, j, updates)
	for {
		select {
		case p := <-updates:
			progress(p)
		case <-j.done:
			return j.review, j.err
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (l *Library) join(ctx context.Context, id string, game *chess.Game, updates chan Progress) *job {
	l.mu.Lock()
	defer l.mu.Unlock()
	j := l.jobs[id]
	if j == nil {
		ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
		j = &job{cancel: cancel, waiting: map[chan Progress]struct{}{}, done: make(chan struct{})}
		l.jobs[id] = j
		go func() {
			defer close(j.done)
			if j.review, j.err = Game(ctx, l.pool, game, func(p Progress) { l.tell(j, p) }); j.err == nil {
				j.err = l.keep(ctx, id, j.review)
			}
		}()
	}
	j.waiting[updates] = struct{}{}
	return j
}

func (l *Library) leave(id string, j *job, updates chan Progress) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if delete(j.waiting, updates); len(j.waiting) == 0 {
		j.cancel()
		delete(l.jobs, id)
	}
}

// tell never waits: a caller who is behind misses a step.
func (l *Library) tell(j *job, p Progress) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for updates := range j.waiting {
		select {
		case updates <- p:
		default:
		}
	}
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
