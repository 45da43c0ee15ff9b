package storetest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/store"
)

// patience bounds every wait; it is long for the sake of overloaded machines.
const patience = time.Minute

// awkward holds what might be taken for syntax: in keys, patterns, SQL, Lua and stored values.
var awkward = []string{
	"a", "a b", "a/b", "a:", "a\x00b", "1:a", "{p3}", "}{", "*", "[a", "(a", "-", "+", "100%", "'; --", `"\`, "a\r\nb", "♞ 象棋 🙂",
}

// At returns a fixed time, so many milliseconds after the suite's epoch.
func At(millis int) time.Time { return time.UnixMilli(1_800_000_000_000 + int64(millis)) }

// Fixture is a store under test. Its methods fail the test on an error that they do not expect.
type Fixture struct {
	T     testing.TB
	Ctx   context.Context
	Store store.Store

	open  func(serving bool) store.Store
	heads map[string]store.Head
	ids   int
}

// New returns a fixture on a new store.
func New(t testing.TB, backend Backend) *Fixture {
	t.Helper()
	return newFixture(t, backend, true)
}

// NewTool returns a fixture whose handle does not serve, and so upgrades nothing.
func NewTool(t testing.TB, backend Backend) *Fixture {
	t.Helper()
	return newFixture(t, backend, false)
}

func newFixture(t testing.TB, backend Backend, serving bool) *Fixture {
	f := &Fixture{T: t, Ctx: t.Context(), open: backend(t), heads: map[string]store.Head{}}
	f.Store = f.Open(serving)
	return f
}

// Open returns another handle on the store, as another process would hold.
func (f *Fixture) Open(serving bool) store.Store {
	handle := f.open(serving)
	f.T.Cleanup(func() { _ = handle.Close() })
	return handle
}

// OK checks that there is no error.
func (f *Fixture) OK(err error) {
	f.T.Helper()
	if err != nil {
		f.T.Fatal(err)
	}
}

// Fails checks that err is want.
func (f *Fixture) Fails(err, want error) {
	f.T.Helper()
	if !errors.Is(err, want) {
		f.T.Fatalf("got error %v, want %v", err, want)
	}
}

// Equal compares values, and takes nil for empty.
func (f *Fixture) Equal(got, want any) {
	f.T.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		f.T.Fatalf("(-want +got):\n%s", diff)
	}
}

// Eventually tries until there is no error.
func (f *Fixture) Eventually(try func() error) {
	f.T.Helper()
	deadline := time.Now().Add(patience)
	for err := try(); err != nil; err = try() {
		if time.Now().After(deadline) {
			f.T.Fatalf("still, after %v: %v", patience, err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// value unwraps a call's result: value(store.Rooms(ctx))(f).
func value[T any](result T, err error) func(*Fixture) T {
	return func(f *Fixture) T {
		f.T.Helper()
		f.OK(err)
		return result
	}
}

func errorOf[T any](_ T, err error) error { return err }

// inParallel runs do for 0 to n-1, many at once.
func (f *Fixture) inParallel(n int, do func(i int) error) {
	f.T.Helper()
	var group errgroup.Group
	group.SetLimit(500)
	for i := range n {
		group.Go(func() error { return do(i) })
	}
	f.OK(group.Wait())
}

// Next returns a change that follows the last one that Append stored in a room.
func (f *Fixture) Next(room string) store.Change {
	f.ids++
	after := f.heads[room]
	head := store.Head{Seq: after.Seq + 1, ID: fmt.Sprint("id", f.ids)}
	return store.Change{
		Room:     room,
		After:    after,
		Entry:    store.Entry{Head: head, Data: fmt.Appendf(nil, `{"n":%d}`, f.ids)},
		Deadline: At(1_000_000),
	}
}

// Append stores a room's next change, as edits leave it.
func (f *Fixture) Append(room string, edits ...func(*store.Change)) store.Change {
	f.T.Helper()
	change := f.Next(room)
	for _, edit := range edits {
		edit(&change)
	}
	f.OK(f.Store.Append(f.Ctx, change))
	f.heads[room] = change.Entry.Head
	return change
}

func due(at time.Time) func(*store.Change) { return func(c *store.Change) { c.Deadline = at } }

func checkpoint(c *store.Change) { c.Checkpoint = true }

// listed gives a room a listing whose Data is the room's key.
func listed(shelf store.Shelf, since time.Time, pool string) func(*store.Change) {
	return func(c *store.Change) {
		c.Listing = &store.Listing{Shelf: shelf, Since: since, Pool: pool, Data: []byte(c.Room)}
	}
}

func putting(games ...store.Game) func(*store.Change) {
	return func(c *store.Change) { c.Games.Put = games }
}

func (f *Fixture) delete(room string, games store.GameChanges) {
	f.T.Helper()
	f.OK(f.Store.Delete(f.Ctx, store.Removal{Room: room, After: f.heads[room], Games: games}))
	delete(f.heads, room)
}

// Read returns a room's whole log.
func (f *Fixture) Read(room string) []store.Entry {
	f.T.Helper()
	return value(f.Store.Read(f.Ctx, room, 0))(f)
}

// Beat sends a node's heartbeat.
func (f *Fixture) Beat(node string) store.Beat {
	f.T.Helper()
	return value(f.Store.Heartbeat(f.Ctx, node, store.Lasting))(f)
}

func seated(id string) store.Visitor   { return store.Visitor{ID: id, Seated: true} }
func watching(id string) store.Visitor { return store.Visitor{ID: id} }

func (f *Fixture) visit(node, room string, visitors ...store.Visitor) {
	f.T.Helper()
	f.OK(f.Store.SetVisitors(f.Ctx, node, room, visitors))
}

func (f *Fixture) presence(room string) store.Presence {
	f.T.Helper()
	presence := value(f.Store.Presence(f.Ctx, room))(f)
	slices.Sort(presence.Online)
	return presence
}

func sorted(texts []string) []string { return slices.Sorted(slices.Values(texts)) }

// Ear collects notices.
type Ear struct {
	f       *Fixture
	notices chan store.Notice
	stop    func()
}

func (f *Fixture) listen(watch func(hear func(store.Notice)) (func(), error)) *Ear {
	f.T.Helper()
	ear := &Ear{f: f, notices: make(chan store.Notice, 1000)}
	ear.stop = value(watch(func(n store.Notice) { ear.notices <- n }))(f)
	f.T.Cleanup(ear.stop)
	return ear
}

// Watch listens to a room.
func (f *Fixture) Watch(room string) *Ear {
	f.T.Helper()
	return f.listen(func(hear func(store.Notice)) (func(), error) { return f.Store.WatchRoom(f.Ctx, room, hear) })
}

func (f *Fixture) watchPlayers() *Ear {
	f.T.Helper()
	return f.listen(func(hear func(store.Notice)) (func(), error) { return f.Store.WatchPlayers(f.Ctx, hear) })
}

// Hears checks the next notice. A store may say Missed at any time, so it is passed over unless
// it is wanted.
func (e *Ear) Hears(want store.Notice) {
	e.f.T.Helper()
	for {
		select {
		case got := <-e.notices:
			if got.Kind != store.Missed || want.Kind == store.Missed {
				e.f.Equal(got, want)
				return
			}
		case <-time.After(patience):
			e.f.T.Fatalf("did not hear %+v", want)
		}
	}
}

// Appended returns the notice of a change.
func Appended(change store.Change) store.Notice {
	return store.Notice{Kind: store.Appended, After: change.After, Entry: change.Entry}
}
