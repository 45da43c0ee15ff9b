package players

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

// spyStore is a real store that lets a test act in the middle of a read.
type spyStore struct {
	store.Store
	dir       string
	afterRead func()
}

func (s *spyStore) Players(ctx context.Context, ids []string) (map[string]store.Player, error) {
	defer s.afterRead()
	return s.Store.Players(ctx, ids)
}

type fixture struct {
	*Directory
	t       *testing.T
	spy     *spyStore
	changes chan string
	ann     store.Player
	token   string
}

func setUp(t *testing.T) fixture {
	f := fixture{t: t, spy: &spyStore{dir: t.TempDir(), afterRead: func() {}}, changes: make(chan string, 100)}
	var err error
	f.spy.Store, err = sqlitestore.Open(t.Context(), f.spy.dir, sqlitestore.Options{Serving: true})
	f.expect(err, nil)
	t.Cleanup(func() { f.expect(f.spy.Close(), nil) })
	f.Directory, err = New(t.Context(), f.spy)
	f.expect(err, nil)
	t.Cleanup(f.Close)
	f.ann, f.token, err = f.Create(t.Context(), "Ann")
	f.expect(err, nil)
	t.Cleanup(f.OnChange(func(id string) { f.changes <- id }))
	return f
}

func (f fixture) expect(got, want error) {
	f.t.Helper()
	if !errors.Is(got, want) {
		f.t.Fatalf("got the error %v, want %v", got, want)
	}
}

func (f fixture) name(id string) string {
	f.t.Helper()
	names, err := f.Names(f.t.Context(), id)
	f.expect(err, nil)
	return names[id]
}

func (f fixture) holding(token string) Holder {
	f.t.Helper()
	holder, err := f.Authenticate(f.t.Context(), token)
	f.expect(err, nil)
	return holder
}

// awaitChange waits for the notice after which done holds.
func (f fixture) awaitChange(done func() bool) {
	f.t.Helper()
	for {
		select {
		case <-f.changes:
			if done() {
				return
			}
		case <-time.After(30 * time.Second):
			f.t.Fatal("the change was not announced")
		}
	}
}

func TestATokenProvesItsPlayerUntilTheHostStepsIn(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	if got, err := f.Authenticate(ctx, f.token); got.ID != f.ann.ID || got.Name != "Ann" {
		t.Fatalf("got %+v, %v", got, err)
	}
	_, err := f.Authenticate(ctx, hash(f.token))
	f.expect(err, ErrUnknown)

	f.expect(f.spy.BlockPlayer(ctx, f.ann.ID, true), nil)
	_, err = f.Authenticate(ctx, f.token)
	f.expect(err, ErrBlocked)
	f.awaitChange(func() bool {
		barred, _ := f.Barred(ctx, f.ann.ID, "nobody")
		return slices.Equal(barred, []string{f.ann.ID})
	})

	f.expect(f.spy.ErasePlayer(ctx, f.ann.ID), nil)
	_, err = f.Authenticate(ctx, f.token)
	f.expect(err, ErrUnknown)
	_, err = f.Rename(ctx, f.ann.ID, "Back")
	f.expect(err, ErrUnknown)
	f.awaitChange(func() bool { return f.name(f.ann.ID) == FormerName })
}

func TestATransferCodeWorksOnce(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	code, err := f.OfferTransfer(ctx, f.holding(f.token))
	f.expect(err, nil)
	second, err := f.Transfer(ctx, code)
	f.expect(err, nil)
	for _, token := range []string{f.token, second.Token} {
		if got, err := f.Authenticate(ctx, token); got.ID != f.ann.ID {
			t.Errorf("got %+v, %v", got, err)
		}
	}
	_, err = f.Transfer(ctx, code)
	f.expect(err, ErrTransferNotFound)

	code, err = f.OfferTransfer(ctx, f.holding(f.token))
	f.expect(err, nil)
	f.expect(f.spy.BlockPlayer(ctx, f.ann.ID, true), nil)
	_, err = f.Transfer(ctx, code)
	f.expect(err, ErrBlocked)
}

func TestSecretsAreStoredHashed(t *testing.T) {
	f := setUp(t)
	code, err := f.OfferTransfer(t.Context(), f.holding(f.token))
	f.expect(err, nil)
	files, _ := filepath.Glob(filepath.Join(f.spy.dir, "*"))
	var disk strings.Builder
	for _, file := range files {
		content, err := os.ReadFile(file)
		f.expect(err, nil)
		disk.Write(content)
	}
	if all := disk.String(); !strings.Contains(all, hash(f.token)) || strings.Contains(all, f.token) || strings.Contains(all, code) {
		t.Error("the data folder must hold the token's hash, and neither the token nor the code")
	}
}

func TestNamesAreCachedUntilTheyChange(t *testing.T) {
	f := setUp(t)
	reads := 0
	f.spy.afterRead = func() { reads++ }
	for range 10 {
		f.name(f.ann.ID)
	}
	if reads > 2 { // A late notice of Ann's creation may cause the second.
		t.Errorf("ten lookups read the store %d times", reads)
	}
	if got := f.name("nobody"); got != FormerName {
		t.Errorf("an unknown player is called %q", got)
	}

	_, err := f.Rename(t.Context(), f.ann.ID, " Anne ")
	f.expect(err, nil)
	if got := f.name(f.ann.ID); got != "Anne" {
		t.Errorf("after a rename: %q", got)
	}
}

func TestAReadThatAChangeOvertakesIsNotCached(t *testing.T) {
	f := setUp(t)
	f.spy.afterRead = func() {
		f.spy.afterRead = func() {}
		f.expect(f.spy.RenamePlayer(t.Context(), f.ann.ID, "Anne"), nil)
		f.awaitChange(func() bool { return true })
	}
	if stale, fresh := f.name(f.ann.ID), f.name(f.ann.ID); stale != "Ann" || fresh != "Anne" {
		t.Errorf("got %q and then %q", stale, fresh)
	}
}

func TestTheCacheIsBoundedAndAMissedNoticeEmptiesIt(t *testing.T) {
	f := setUp(t)
	f.mu.Lock()
	for i := range cacheSize {
		f.cache[strconv.Itoa(i)] = store.Player{Name: "Cached"}
	}
	f.mu.Unlock()
	if f.name(f.ann.ID); len(f.cache) > cacheSize {
		t.Errorf("%d players are cached", len(f.cache))
	}
	if f.changed(""); len(f.cache) > 0 {
		t.Errorf("%d players are still cached", len(f.cache))
	}
}
