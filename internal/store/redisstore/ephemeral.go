package redisstore

import (
	"context"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// PutTicket implements [store.Tickets].
func (s *Store) PutTicket(ctx context.Context, key, value string, ttl time.Duration) (string, error) {
	return s.do(ctx, putTicketScript.call(shared.keys(ticketKey+key), value, max(1, ttl.Milliseconds()))).Text()
}

// TakeTicket implements [store.Tickets].
func (s *Store) TakeTicket(ctx context.Context, key string) (string, error) {
	return s.do(ctx, command("getdel", shared.key(ticketKey+key))).Text()
}

// DropTicket implements [store.Tickets].
func (s *Store) DropTicket(ctx context.Context, key, value string) error {
	return s.apply(ctx, dropTicketScript.call(shared.keys(ticketKey+key), value))
}

// PutCached implements [store.Cache].
func (s *Store) PutCached(ctx context.Context, key string, value []byte) error {
	return s.apply(ctx, putCachedScript.call(shared.keys(cacheKey, cacheOrderKey), key, value, store.CacheEntries))
}

// Cached implements [store.Cache].
func (s *Store) Cached(ctx context.Context, key string) ([]byte, error) {
	value, err := s.do(ctx, command("hget", shared.key(cacheKey), key)).Text()
	if err != nil {
		return nil, err
	}
	return []byte(value), nil
}
