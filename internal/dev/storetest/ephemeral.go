package storetest

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

var ephemeralRules = []rule{
	{"a ticket keeps its first value, and is taken once", func(f *Fixture) {
		f.Equal(value(f.Store.PutTicket(f.Ctx, "key", "first", time.Hour))(f), "first")
		f.Equal(value(f.Store.PutTicket(f.Ctx, "key", "second", time.Hour))(f), "first")
		f.OK(f.Store.DropTicket(f.Ctx, "key", "second"))
		var takers atomic.Int32
		f.inParallel(10, func(int) error {
			held, err := f.Store.TakeTicket(f.Ctx, "key")
			if held == "first" {
				takers.Add(1)
			} else if errors.Is(err, store.ErrNotFound) {
				return nil
			}
			return err
		})
		f.Equal(takers.Load(), int32(1))
	}},
	{"a ticket is dropped or expires", func(f *Fixture) {
		value(f.Store.PutTicket(f.Ctx, "dropped", "value", time.Hour))(f)
		f.OK(f.Store.DropTicket(f.Ctx, "dropped", "value"))
		f.Fails(errorOf(f.Store.TakeTicket(f.Ctx, "dropped")), store.ErrNotFound)

		value(f.Store.PutTicket(f.Ctx, "taken late", "old", 10*time.Millisecond))(f)
		value(f.Store.PutTicket(f.Ctx, "put again", "old", 10*time.Millisecond))(f)
		time.Sleep(20 * time.Millisecond)
		f.Fails(errorOf(f.Store.TakeTicket(f.Ctx, "taken late")), store.ErrNotFound)
		f.Equal(value(f.Store.PutTicket(f.Ctx, "put again", "new", time.Hour))(f), "new")
	}},
	{"the cache drops its oldest entry when it is full", func(f *Fixture) {
		f.Fails(errorOf(f.Store.Cached(f.Ctx, "oldest")), store.ErrNotFound)
		for _, key := range []string{"oldest", "next", "next"} {
			f.OK(f.Store.PutCached(f.Ctx, key, []byte(key)))
		}
		f.inParallel(store.CacheEntries-2, func(i int) error { return f.Store.PutCached(f.Ctx, fmt.Sprint(i), []byte("x")) })
		f.Equal(value(f.Store.Cached(f.Ctx, "oldest"))(f), []byte("oldest"))
		f.OK(f.Store.PutCached(f.Ctx, "one more", []byte("x")))
		f.Fails(errorOf(f.Store.Cached(f.Ctx, "oldest")), store.ErrNotFound)
		f.Equal(value(f.Store.Cached(f.Ctx, "next"))(f), []byte("next"))
	}},
}
