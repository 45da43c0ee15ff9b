package storetest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/store"
)

// BenchmarkAppend stores moves in 2,000 watched rooms at once.
func BenchmarkAppend(b *testing.B, backend Backend) {
	const rooms = 2000
	f := New(b, backend)
	f.inParallel(rooms, func(i int) error {
		return errorOf(f.Store.WatchRoom(f.Ctx, fmt.Sprint("room ", i), func(store.Notice) {}))
	})
	b.ReportAllocs()
	b.ResetTimer()
	var group errgroup.Group
	for i := range rooms {
		group.Go(func() error { return appendMany(f, fmt.Sprint("room ", i), (b.N+i)/rooms) })
	}
	f.OK(group.Wait())
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "moves/s")
}

// BenchmarkLobby reads the lobby's first page and the number of people online.
func BenchmarkLobby(b *testing.B, backend Backend) {
	const pageSize = 50
	CompareLobbies(b, func(rooms int) func() {
		f := withListings(b, backend, rooms)
		return func() {
			page, _, err := f.Store.Listings(f.Ctx, "", pageSize)
			if f.online() != rooms || len(page) != pageSize {
				b.Fatalf("got %d listings (error: %v)", len(page), err)
			}
		}
	})
}

// CompareLobbies times reads of a lobby of 100 rooms and one of 10,000, by turns, and reports the
// ratio. fill makes a lobby, and returns the way to read it.
func CompareLobbies(b *testing.B, fill func(rooms int) (read func())) {
	reads := [2]func(){fill(100), fill(10_000)}
	var spent [2]time.Duration
	for b.Loop() {
		for i, read := range reads {
			began := time.Now()
			read()
			spent[i] += time.Since(began)
		}
	}
	b.ReportMetric(float64(spent[0].Microseconds())/float64(b.N), "µs/100-rooms")
	b.ReportMetric(float64(spent[1].Microseconds())/float64(b.N), "µs/10000-rooms")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "ratio")
}

func withListings(b *testing.B, backend Backend, rooms int) *Fixture {
	f := New(b, backend)
	f.inParallel(rooms, func(i int) error {
		room := fmt.Sprint("room ", i)
		listing := store.Listing{Shelf: store.Shelf(i % 4), Since: At(i), Data: []byte(strings.Repeat("x", 250))}
		entry := store.Entry{Head: store.Head{Seq: 1, ID: "id"}, Data: moveData}
		if err := f.Store.Append(f.Ctx, store.Change{Room: room, Entry: entry, Listing: &listing}); err != nil {
			return err
		}
		return f.Store.SetOnline(f.Ctx, "node", []string{room}, nil)
	})
	return f
}

// BenchmarkListDocs reads one tag's page among few other documents, and among many.
func BenchmarkListDocs(b *testing.B, backend Backend) {
	for _, others := range []int{100, 20_000} {
		b.Run(fmt.Sprint(others, " others"), func(b *testing.B) {
			const wanted = 20
			f := New(b, backend)
			f.inParallel(wanted+others, func(i int) error {
				doc := store.Doc{Kind: "cup", ID: fmt.Sprint(i), Head: store.Head{Seq: 1}, Data: []byte("{}"), At: At(i)}
				doc.Tags = []string{fmt.Sprint(i < wanted)}
				return f.Store.PutDoc(f.Ctx, doc, store.Head{})
			})
			for b.Loop() {
				page, _, err := f.Store.ListDocs(f.Ctx, store.DocQuery{Kind: "cup", Tag: "true", Limit: wanted})
				if err != nil || len(page) != wanted {
					b.Fatal(len(page), err)
				}
			}
		})
	}
}
