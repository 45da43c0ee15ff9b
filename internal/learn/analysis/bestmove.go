package analysis

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/textbook"
	"github.com/chessroom/chessroom/internal/searchpool"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/uciengine"
)

// cacheTimeout is how long the cache may delay an answer that does not need it.
const cacheTimeout = time.Second

// Service searches positions. It is safe for concurrent use.
type Service struct {
	pool    *searchpool.Pool
	outside *uciengine.Engine // nil if the host has named none
	cache   store.Cache
	engine  string // the version whose answers are cached
}

// New returns a service that searches in pool, and keeps best moves in cache. Live analysis uses
// outside instead, unless that is nil.
func New(pool *searchpool.Pool, outside *uciengine.Engine, cache store.Cache) *Service {
	return &Service{pool: pool, outside: outside, cache: cache, engine: ai.Version}
}

// Request says how to find a best move.
type Request struct {
	Depth     int
	Book      bool
	Algorithm textbook.Algorithm // "" for the engine's own search
}

// BestMove is the answer to a Request. Its score is for the side to move, and its cost is that of
// the search that found it, even when it comes from the cache.
type BestMove struct {
	UCI           string   `json:"uci"`
	SAN           string   `json:"san"`
	Score         Score    `json:"score"`
	PV            []string `json:"pv"`
	Depth         int      `json:"depth"`
	Nodes         int64    `json:"nodes"`
	TimeMs        int64    `json:"timeMs"`
	FromCache     bool     `json:"fromCache"`
	InOpeningBook bool     `json:"inOpeningBook"`
}

// BestMove searches to the request's depth, or to that which it reaches in searchpool.MaxThink.
func (s *Service) BestMove(ctx context.Context, game *chess.Game, req Request) (BestMove, error) {
	if err := CanMove(game); err != nil {
		return BestMove{}, err
	}
	key := s.cacheKey(game, req)
	if best, ok := s.recall(ctx, key); ok {
		return best, nil
	}
	found, err := s.search(ctx, game, req)
	if err != nil {
		return BestMove{}, err
	}
	p, line := game.Position(), found.Lines[0]
	best := BestMove{
		UCI: p.UCI(found.Move), SAN: p.SAN(found.Move), Score: ScoreOf(line.Score),
		Depth: found.Depth, Nodes: found.Nodes, TimeMs: found.Elapsed.Milliseconds(), InOpeningBook: found.FromBook,
	}
	for _, m := range line.PV {
		best.PV = append(best.PV, p.UCI(m))
	}
	// What a search reached in its time depends on the load, and a later one may do better.
	if found.FromBook || found.Depth >= req.Depth {
		s.remember(ctx, key, best)
	}
	return best, nil
}

func (s *Service) search(ctx context.Context, game *chess.Game, req Request) (ai.Result, error) {
	if req.Algorithm == "" {
		return s.pool.Analyse(ctx, game, ai.Options{Depth: req.Depth, Book: req.Book})
	}
	// A textbook search has nothing to show until it ends, so each depth is searched in turn.
	var deepest ai.Result
	err := s.pool.Run(ctx, searchpool.MaxThink, func(ctx context.Context) error {
		for deepest.Depth < req.Depth {
			found, err := textbook.Search(ctx, game, req.Algorithm, deepest.Depth+1)
			if err != nil {
				return err
			}
			deepest = found
		}
		return nil
	})
	return deepest, err
}

// cacheKey covers all that an answer depends on, including the positions that could be repeated.
// Another engine's entries are never found again, and age out.
func (s *Service) cacheKey(game *chess.Game, req Request) string {
	p, keys := game.Position(), game.Keys()
	repeatable := keys[max(0, len(keys)-1-p.HalfMoveClock()):]
	hash := sha256.Sum256(fmt.Append(nil, s.engine, req, p.Variant(), p.FEN(), repeatable))
	return "bestmove:" + hex.EncodeToString(hash[:16])
}

func (s *Service) recall(ctx context.Context, key string) (best BestMove, ok bool) {
	ctx, cancel := context.WithTimeout(ctx, cacheTimeout)
	defer cancel()
	data, err := s.cache.Cached(ctx, key)
	if err != nil || json.Unmarshal(data, &best) != nil {
		return BestMove{}, false
	}
	best.FromCache = true
	return best, true
}

func (s *Service) remember(ctx context.Context, key string, best BestMove) {
	ctx, cancel := context.WithTimeout(ctx, cacheTimeout)
	defer cancel()
	if data, err := json.Marshal(best); err == nil {
		_ = s.cache.PutCached(ctx, key, data) // The answer stands without it, and /readyz tells of an outage.
	}
}
