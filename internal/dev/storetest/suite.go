// Package storetest is the conformance suite that every [store.Store] passes, with the benchmarks
// that compare stores.
package storetest

import (
	"context"
	"errors"
	"testing"

	"github.com/chessroom/chessroom/internal/store"
)

// Backend makes a new, empty store, and returns the way to open a handle on it. The caller closes
// each handle, and holds one serving handle at a time.
type Backend func(t testing.TB) (open func(serving bool) store.Store)

// rule is one promise of the interface.
type rule struct {
	name  string
	check func(*Fixture)
}

// Run checks every rule, each on a new store.
func Run(t *testing.T, backend Backend) {
	for _, rules := range [][]rule{
		nodeRules, logRules, deadlineRules, lobbyRules, gameRules, newGameRules, topicRules, docRules, playerRules,
		tokenRules, presenceRules, chatRules, overviewRules, noticeRules, ephemeralRules, dumpRules, handleRules,
	} {
		for _, r := range rules {
			t.Run(r.name, func(t *testing.T) { r.check(New(t, backend)) })
		}
	}
}

var handleRules = []rule{
	{"a cancelled context stops a call", func(f *Fixture) {
		ctx, cancel := context.WithCancel(f.Ctx)
		cancel()
		f.Fails(f.Store.Append(ctx, f.Next("room")), context.Canceled)
		_, err := f.Store.Read(ctx, "room", 1)
		f.Fails(err, context.Canceled)
		_, _, err = f.Store.Listings(ctx, "", 10)
		f.Fails(err, context.Canceled)
		_, err = f.Store.WatchRoom(ctx, "room", func(store.Notice) {})
		f.Fails(err, context.Canceled)
		f.Equal(f.Read("room"), []store.Entry{})
	}},
	{"a closed store fails its calls", func(f *Fixture) {
		f.OK(f.Store.Ping(f.Ctx))
		f.OK(f.Store.Close())
		f.Unavailable(f.Store.Ping(f.Ctx))
		f.Unavailable(f.Store.Append(f.Ctx, f.Next("room")))
		_, err := f.TokenOwner("hash")
		f.Unavailable(err)
	}},
	{"everything outlives the handle", func(f *Fixture) {
		f.Populate()
		before := f.Dump()
		f.OK(f.Store.Close())
		f.Store = f.Open(true)
		f.Equal(f.Dump(), before)
	}},
}

// Unavailable checks that err is a failure of the store, and none of its answers.
func (f *Fixture) Unavailable(err error) {
	f.T.Helper()
	if err == nil || errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrConflict) {
		f.T.Fatalf("got %v, want a failure of the store", err)
	}
}
