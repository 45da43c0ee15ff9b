package store

import (
	"context"
	"time"
)

// Tickets are small values that expire, on which nodes must agree. They are in no backup.
type Tickets interface {
	// PutTicket stores value under key for ttl, unless the key holds one. It returns the value
	// that the key holds afterwards.
	PutTicket(ctx context.Context, key, value string, ttl time.Duration) (string, error)
	// TakeTicket removes and returns the key's value, for one caller only; others get ErrNotFound.
	TakeTicket(ctx context.Context, key string) (string, error)
	// DropTicket removes the key if it holds value.
	DropTicket(ctx context.Context, key, value string) error
}

// CacheEntries bounds the cache: past it, the oldest entries are dropped.
const CacheEntries = 20_000

// Cache holds results that can be computed again. It is in no backup.
type Cache interface {
	PutCached(ctx context.Context, key string, value []byte) error
	// Cached returns a value, or ErrNotFound.
	Cached(ctx context.Context, key string) ([]byte, error)
}
