package sqlitestore

import (
	"context"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// PutTicket implements [store.Tickets].
func (s *Store) PutTicket(ctx context.Context, key, value string, ttl time.Duration) (string, error) {
	return writeFor(ctx, s, func(tx *txn) (held string, err error) {
		now := time.Now()
		if err := tx.exec("DELETE FROM tickets WHERE expires <= ?", now.UnixMilli()); err != nil {
			return "", err
		}
		err = tx.get(`INSERT INTO tickets (key, value, expires) VALUES (?, ?, ?)
			ON CONFLICT DO UPDATE SET value = value RETURNING value`, args{key, value, now.Add(ttl).UnixMilli()}, &held)
		return held, err
	})
}

// TakeTicket implements [store.Tickets].
func (s *Store) TakeTicket(ctx context.Context, key string) (string, error) {
	return writeFor(ctx, s, func(tx *txn) (value string, err error) {
		err = tx.get("DELETE FROM tickets WHERE key = ? AND expires > ? RETURNING value",
			args{key, time.Now().UnixMilli()}, &value)
		return value, err
	})
}

// DropTicket implements [store.Tickets].
func (s *Store) DropTicket(ctx context.Context, key, value string) error {
	return s.write(ctx, func(tx *txn) error {
		return tx.exec("DELETE FROM tickets WHERE key = ? AND value = ?", key, value)
	})
}

// PutCached implements [store.Cache].
func (s *Store) PutCached(ctx context.Context, key string, value []byte) error {
	return s.write(ctx, func(tx *txn) error {
		// A key keeps its number, so the numbers have no gaps and their span is the count.
		err := tx.exec("INSERT INTO cache (key, value) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2", key, value)
		if err != nil {
			return err
		}
		return tx.exec("DELETE FROM cache WHERE n <= (SELECT max(n) FROM cache) - ?", store.CacheEntries)
	})
}

// Cached implements [store.Cache].
func (s *Store) Cached(ctx context.Context, key string) (value []byte, err error) {
	err = s.reads.session(ctx).get("SELECT value FROM cache WHERE key = ?", args{key}, &value)
	return value, err
}
